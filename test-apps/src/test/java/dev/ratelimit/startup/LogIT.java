package dev.ratelimit.startup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** What the agent writes while it runs, and that no call depends on it. */
@OnJava(17)
class LogIT extends GreeterSuite {
  @Test
  void refusalsAreSummedUpWithoutTheirKeys(Launch launch) {
    long start = System.nanoTime();
    Jvm greeter = launch.rules(allowing(1)).start();
    assertThat(greeter.askInt("greetOften", "hunter2", 5000)).isOne();

    greeter.awaitStderr("greetings", "refused ");
    List<String> log = greeter.stderr();
    long mostLines = 1 + Duration.ofNanos(System.nanoTime() - start).toSeconds() / 10;
    assertThat(log.stream().filter(line -> line.contains("refused ")).count())
        .isLessThanOrEqualTo(mostLines);
    assertThat(log).noneMatch(line -> line.contains("hunter2"));
    assertThat(greeter.attempt("greet", "hunter2")).contains("greetings").doesNotContain("hunter2");
  }

  @Test
  void aLogFileIsAppendedToInPlaceOfStderr(Launch launch) throws IOException {
    launch.file("agent.log", "yesterday\n").rules("log.file = agent.log\n" + allowing(1));
    Jvm greeter = launch.start();
    assertThat(greeter.awaitExit()).isZero();
    assertThat(greeter.stderr()).isEmpty();
    assertThat(Files.readAllLines(launch.directory().resolve("agent.log")))
        .startsWith("yesterday")
        .anyMatch(line -> line.startsWith("[ratelimit] ") && line.contains("greetings"));
  }

  @Test
  void aLogFileThatCannotBeWrittenStopsNothing(Launch launch) {
    launch.file("taken", "").rules("log.file = taken/agent.log\n" + allowing(1));
    Jvm greeter = launch.start();
    assertThat(greetingsOutOfTen(greeter)).isOne();
    greeter.awaitStderr("[ratelimit]", "taken/agent.log");
  }

  @Test
  void aBlockedStderrHoldsUpNeitherCallsNorTheExit(Launch launch) {
    Jvm greeter = launch.rules(allowing(3)).withUnreadStderr().start();
    CompletableFuture<String> filling = greeter.begin("fillStderr");
    Eventually.holds(() -> assertThat(greeter.unreadStderr()).isGreaterThan(60_000));

    assertThat(greeter.askInt("greetOften", "Ada", 50_000)).isEqualTo(3);
    assertThat(filling).isNotDone();
    assertThat(greeter.awaitExit()).isZero();
  }
}
