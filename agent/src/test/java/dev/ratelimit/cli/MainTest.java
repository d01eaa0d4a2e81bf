package dev.ratelimit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

class MainTest {
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();
  private final CommandLine commandLine = Main.commandLine();

  @Test
  void checkPrintsWhatTheDocsShow() throws Exception {
    Matcher shown =
        Pattern.compile("(?s)\\$ java -jar ratelimit.jar check (\\S+)\\R(.*?)```")
            .matcher(Files.readString(Path.of("../docs/rules.md")));
    assertThat(shown.find()).isTrue();

    assertThat(run("check", "../" + shown.group(1))).isZero();
    assertThat(out.toString().replace("../", "")).isEqualToNormalizingNewlines(shown.group(2));
    assertThat(err.toString()).isEmpty();
  }

  @Test
  void checkPrintsEveryProblemAndFails(@TempDir Path folder) throws Exception {
    Path file = Files.writeString(folder.resolve("r.conf"), "rules {}\ndryrun = on\nlog = x");

    assertThat(run("check", file.toString())).isEqualTo(2);
    assertThat(out.toString()).isEmpty();
    assertThat(err.toString().lines())
        .containsExactly(
            file + ":2: unknown setting \"dryrun\"; did you mean \"dry-run\"?",
            file + ":3: log takes a block, as in log { ... }");
  }

  @ParameterizedTest
  @CsvSource({
    "'', Missing required subcommand",
    "chek, Did you mean",
    "check, Missing required parameter: 'FILE'",
    "check @gone.conf, @gone.conf: cannot read the rules file",
    "check --colour x a.conf, Unknown option"
  })
  void badUsageExitsWithTwo(String arguments, String message) {
    assertThat(run(arguments.isEmpty() ? new String[0] : arguments.split(" "))).isEqualTo(2);
    assertThat(err.toString()).contains(message).doesNotContain("\tat ");
  }

  @ParameterizedTest
  @CsvSource({
    "--help, -javaagent:ratelimit.jar=",
    "check --help, Usage: java -jar ratelimit.jar check",
    "--version, ratelimit"
  })
  void helpGoesToStandardOutput(String arguments, String text) {
    assertThat(run(arguments.split(" "))).isZero();
    assertThat(out.toString()).contains(text);
  }

  @Test
  void aFaultIsOneLineAndExitsWithOne() {
    Runnable faulty =
        () -> {
          throw new IllegalStateException("broken");
        };
    commandLine.addSubcommand("faulty", CommandSpec.wrapWithoutInspection(faulty));

    assertThat(run("faulty")).isEqualTo(1);
    assertThat(err.toString().lines())
        .containsExactly("ratelimit failed: java.lang.IllegalStateException: broken");
  }

  private int run(String... arguments) {
    return commandLine.setOut(new PrintWriter(out)).setErr(new PrintWriter(err)).execute(arguments);
  }
}
