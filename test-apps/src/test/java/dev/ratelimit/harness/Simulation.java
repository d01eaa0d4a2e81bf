package dev.ratelimit.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;

/** The packaged jar's {@code simulate}. */
public final class Simulation {
  private Simulation() {}

  /** Runs it on the rules file of a launch, and gives what it printed. */
  public static String of(Launch launch, Object... arguments) {
    Path rules = launch.directory().resolve("rules.conf");
    Launch command =
        launch
            .another("simulate")
            .withoutAgent()
            .jar(Build.AGENT_JAR)
            .arguments("simulate", rules.toString());
    Stream.of(arguments).forEach(word -> command.arguments(word.toString()));
    Jvm simulate = command.spawn();
    assertThat(simulate.awaitExit()).as("exit after %s", simulate.stderr()).isZero();
    assertThat(simulate.stderr()).as("stderr, with no progress bar in a file").isEmpty();
    return String.join("\n", simulate.stdout());
  }
}
