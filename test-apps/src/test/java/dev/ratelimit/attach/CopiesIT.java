package dev.ratelimit.attach;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.harness.Build;
import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.harness.Operator;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The jar once it has left the build: under another name, or damaged on the way. */
@OnJava(17)
class CopiesIT extends PackerSuite {
  @Test
  void renamedJarsLaunchCommandAndAttach() throws IOException {
    Insides.require(getClass());
    Path launched = copy("my limits.jar");
    Path commanding = copy("limits v=2.jar");
    Operator renamed = new Operator(launch, each -> each.jar(commanding));

    Jvm jvm = launch.options("-javaagent:" + launched + "=" + file).start();
    assertThat(packedOutOfFive(jvm, "ann")).isEqualTo(2);

    assertThat(renamed.run("--version").succeeded())
        .isEqualTo("ratelimit " + System.getProperty("project.version"));
    assertThat(renamed.run("status", jvm.pid()).succeeded()).containsPattern("packing +2 +0 +3");
    renamed.run("detach", jvm.pid()).succeeded();
    assertThat(packedOutOfFive(jvm, "ann")).isEqualTo(5);

    assertAttaches(renamed, jvm, jvm.pid(), file);
  }

  /** The first class is needed to wire the agent, and the second once its hooks are in place. */
  @ParameterizedTest
  @ValueSource(strings = {"report/Summaries", "channel/OwnProcess"})
  void aStartThatFailsHalfWayLeavesNothingAndMakesRoomForAnother(String lost) throws IOException {
    Path damaged = copy("damaged.jar");
    try (FileSystem entries = FileSystems.newFileSystem(damaged)) {
      Files.delete(entries.getPath("ratelimit/any/dev/ratelimit/" + lost + ".classdata"));
    }

    Jvm jvm =
        launch.options("-javaagent:" + damaged + "=" + file).tolerating("could not start").start();

    jvm.awaitStderr("could not start, so nothing is limited", lost);
    assertThat(packedOutOfFive(jvm, "ann")).isEqualTo(5);
    Eventually.holds(() -> assertThat(jvm.ask("threads")).doesNotContain("ratelimit"));
    Eventually.holds(() -> assertThat(jvm.ask("histogram")).doesNotContain("AgentClassLoader\n"));
    assertAttaches(operator, jvm, jvm.pid(), file);
  }

  private Path copy(String name) throws IOException {
    return Files.copy(Build.AGENT_JAR, file.resolveSibling(name));
  }
}
