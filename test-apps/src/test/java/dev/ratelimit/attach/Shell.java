package dev.ratelimit.attach;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Runs a line of shell, whose arguments are $1 and so on. */
final class Shell {
  private Shell() {}

  static void run(String line, Object... arguments) {
    assertThat(succeeds(line, arguments)).as(line).isTrue();
  }

  static boolean succeeds(String line, Object... arguments) {
    List<String> words = new ArrayList<>(List.of("sh", "-c", line, "sh"));
    Stream.of(arguments).forEach(argument -> words.add(argument.toString()));
    try {
      ProcessBuilder shell = new ProcessBuilder(words).redirectErrorStream(true);
      return shell
              .redirectOutput(ProcessBuilder.Redirect.DISCARD)
              .start()
              .onExit()
              .join()
              .exitValue()
          == 0;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
