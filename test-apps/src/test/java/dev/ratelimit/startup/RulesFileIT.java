package dev.ratelimit.startup;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.plain.OwnLogging;
import dev.ratelimit.harness.Build;
import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How the agent finds its rules, and what it does without any. */
@OnJava({8, 25})
class RulesFileIT extends GreeterSuite {
  @ParameterizedTest
  @CsvSource({
    "true, true, true, 1",
    "false, true, true, 2",
    "false, false, true, 3",
    "false, false, false, 4"
  })
  void aRenamedJarTakesTheArgumentThenThePropertyThenTheVariableThenTheFileBesideIt(
      boolean argument, boolean property, boolean variable, int limit, Launch launch)
      throws IOException {
    launch.file("argument.conf", allowing(1)).file("property.conf", allowing(2));
    launch.file("variable.conf", allowing(3)).file("my agents/ratelimit.conf", allowing(4));
    launch.file("ratelimit.conf", allowing(5));
    Path jar = Files.copy(Build.AGENT_JAR, launch.directory().resolve("my agents/limiter-2.jar"));
    launch.withoutAgent().options("-javaagent:" + jar + (argument ? "=argument.conf" : ""));
    if (property) {
      launch.options("-Dratelimit.config=property.conf");
    }
    if (variable) {
      launch.environment("RATELIMIT_CONFIG", "variable.conf");
    }
    assertThat(greetingsOutOfTen(launch.start())).isEqualTo(limit);
  }

  @Test
  void aMissingFileStopsTheJvm(Launch launch) {
    assertThat(errorsOf(launch)).anyMatch(line -> line.contains("rules.conf"));
  }

  @Test
  void namingNoFileStopsTheJvm(Launch launch) {
    assertThat(errorsOf(launch.withoutAgent().options(AGENT)))
        .anyMatch(line -> line.contains("ratelimit.conf"));
  }

  @Test
  void anInvalidFileStopsTheJvmWithAllItsErrors(Launch launch) {
    launch.rules(
        """
        rules.greetings {
          method = com.acme.plain.Greeter.greet
          limit = often
          max-wiat = 5s
        }
        """);
    assertThat(errorsOf(launch))
        .anyMatch(line -> line.contains("rules.conf:3: "))
        .anyMatch(line -> line.contains("rules.conf:4: ") && line.contains("max-wait"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void toldToContinueItRunsUnlimitedUntilTheFileIsValid(boolean exists, Launch launch) {
    if (exists) {
      launch.rules("rules {");
    }
    Jvm greeter = launch.options("-Dratelimit.on-invalid=continue").start();
    greeter.awaitStderr("[ratelimit]", "rules.conf");
    assertThat(greetingsOutOfTen(greeter)).isEqualTo(10);

    launch.rules(allowing(0));
    Eventually.holds(() -> assertThat(greetingsOutOfTen(greeter)).isZero());
  }

  @Test
  void aTurkishLocaleAndAForeignCharsetChangeNoRule(Launch launch) {
    launch.options("-Duser.language=tr", "-Duser.country=TR", "-Dfile.encoding=ISO-8859-9");
    launch.rules(
        """
        \uFEFF# Günaydın\r
        rules.greetings {\r
          method = com.acme.plain.Greeter.greet\r
          limit = "3/MIN"\r
          algorithm = SLIDING-WINDOW\r
        }\r
        """);
    assertThat(greetingsOutOfTen(launch.start())).isEqualTo(3);
  }

  /** The JVM must end with status 2 before main, and leave no stack trace or crash dump. */
  private static List<String> errorsOf(Launch launch) {
    Jvm jvm = launch.main(OwnLogging.class).spawn();
    assertThat(jvm.awaitExit()).isEqualTo(2);
    assertThat(jvm.stdout()).isEmpty();
    assertThat(jvm.stderr()).allMatch(line -> line.startsWith("[ratelimit] "));
    assertThat(jvm.stderr())
        .noneMatch(line -> line.contains("\tat ") || line.contains("Exception"));
    assertThat(launch.directory()).isDirectoryNotContaining("glob:**/hs_err*");
    return jvm.stderr();
  }
}
