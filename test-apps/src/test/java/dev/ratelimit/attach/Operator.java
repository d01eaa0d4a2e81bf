package dev.ratelimit.attach;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.harness.Build;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Somebody at a terminal, who runs the packaged jar's commands. */
record Operator(Launch beside, UnaryOperator<Launch> setting) {
  /** What a command did. */
  record Outcome(int status, String out, String err) {
    String succeeded() {
      assertThat(err).isEmpty();
      assertThat(status).isZero();
      return out;
    }

    void failed(int expectedStatus, String... parts) {
      assertThat(err).contains(parts).doesNotContain("\tat ", "Exception");
      assertThat(out).isEmpty();
      assertThat(status).isEqualTo(expectedStatus);
    }
  }

  Operator(Launch beside) {
    this(beside, UnaryOperator.identity());
  }

  Operator using(Path runtime) {
    return new Operator(beside, launch -> launch.launcher(List.of(runtime + "/bin/java")));
  }

  Outcome run(Object... words) {
    Launch launch = beside.another("command").withoutAgent().jar(Build.AGENT_JAR);
    Stream.of(words).forEach(word -> launch.arguments(word.toString()));
    Jvm command = setting.apply(launch).spawn();
    int status = command.awaitExit();
    return new Outcome(
        status, String.join("\n", command.stdout()), String.join("\n", command.stderr()));
  }
}
