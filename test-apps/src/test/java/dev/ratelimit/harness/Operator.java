package dev.ratelimit.harness;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Somebody at a terminal, who runs the packaged jar's commands. */
public record Operator(Launch beside, UnaryOperator<Launch> setting) {
  /** What a command did. */
  public record Outcome(int status, String out, String err) {
    public String succeeded() {
      assertThat(err).isEmpty();
      assertThat(status).isZero();
      return out;
    }

    public void failed(int expectedStatus, String... parts) {
      assertThat(err).contains(parts).doesNotContain("\tat ", "Exception");
      assertThat(out).isEmpty();
      assertThat(status).isEqualTo(expectedStatus);
    }
  }

  public Operator(Launch beside) {
    this(beside, UnaryOperator.identity());
  }

  public Operator using(Path runtime) {
    return new Operator(beside, launch -> launch.launcher(List.of(runtime + "/bin/java")));
  }

  /** Reads {@code status --json} into a type that has the fields of interest. */
  public <T> T status(Jvm jvm, Class<T> type) {
    return new Gson().fromJson(run("status", jvm.pid(), "--json").succeeded(), type);
  }

  public Outcome run(Object... words) {
    Launch launch = beside.another("command").withoutAgent().jar(Build.AGENT_JAR);
    Stream.of(words).forEach(word -> launch.arguments(word.toString()));
    Jvm command = setting.apply(launch).spawn();
    int status = command.awaitExit();
    return new Outcome(
        status, String.join("\n", command.stdout()), String.join("\n", command.stderr()));
  }
}
