package dev.ratelimit.attach;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.harness.Operator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each failure to attach names its cause and the way out, and harms no process. */
@OnJava(17)
class FailuresIT extends PackerSuite {
  @BeforeEach
  void onLinux() {
    Insides.require(getClass());
  }

  @Test
  void noSuchProcess() {
    operator.run("attach", Integer.MAX_VALUE, file).failed(2, "there is no process", "ps");
    operator.run("detach", "0").failed(2, "\"0\" is not a process id");
  }

  @Test
  void aProcessThatIsNoJvmLivesOn() throws IOException {
    Process cat = new ProcessBuilder("cat").start();
    try {
      operator.run("attach", cat.pid(), file).failed(2, "(cat) is not a JVM");
      assertThat(cat.isAlive()).isTrue();
    } finally {
      cat.destroy();
    }
  }

  @Test
  void aThreadIsTracedToItsProcess() throws IOException {
    Jvm jvm = launch.start();
    Path thread = new Insides(jvm.pid()).list("task").get(1).getFileName();

    operator.run("attach", thread, file).failed(2, "a thread of process " + jvm.pid());
    assertUntouched(jvm);
  }

  @Test
  void attachIsDisabled() {
    launch.options("-XX:+DisableAttachMechanism");

    assertRefused(launch.start(), "-XX:+DisableAttachMechanism", "-javaagent");
  }

  @Test
  void attachIsDisabledInAFileNamedByTheEnvironmentOfAJvmThatPublishesNothing() {
    launch.file("options", "-XX:-UsePerfData\n-XX:+DisableAttachMechanism\n");
    launch.environment("JAVA_TOOL_OPTIONS", "-XX:VMOptionsFile=options");

    assertRefused(launch.start(), "-XX:+DisableAttachMechanism");
  }

  @Test
  void loadingAgentsIsDisabled() {
    launch.options("-XX:-EnableDynamicAgentLoading");

    assertRefused(launch.start(), "-XX:-EnableDynamicAgentLoading", "-javaagent");
  }

  @Test
  void aJvmThatTheSignalWouldKillIsAttachedOnlyWhileItHasItsSocket() throws IOException {
    Jvm listening = launch.options("-Xrs").start();
    assertAttaches(operator, listening, listening.pid(), file);

    Jvm deaf = launch.start();
    Path socket = Path.of("/tmp/.java_pid" + deaf.pid());
    Eventually.holds(() -> assertThat(socket).exists());
    Files.delete(socket);
    assertRefused(deaf, "-Xrs", "-javaagent");
  }

  @Test
  void theJvmIsStopped() {
    Jvm jvm = launch.start();

    Shell.run("kill -STOP $1", jvm.pid());
    operator.run("attach", jvm.pid(), file).failed(1, "is stopped", "kill -CONT");
    Shell.run("kill -CONT $1", jvm.pid());

    assertUntouched(jvm);
  }

  @Test
  void theRuntimeLacksInstrumentation(@TempDir Path images) {
    Path image = images.resolve("base");
    Shell.run(
        "\"$1/bin/jlink\" --add-modules java.base --output \"$2\"", launch.java().home(), image);

    operator = operator.using(image);

    assertRefused(
        launch.launcher(List.of(image + "/bin/java")).start(), "java.instrument", "jlink");
  }

  @Test
  void anInvalidOrMissingFileLoadsNothing() {
    Jvm jvm = launch.rules("define.n = 2/h\n" + packing("limt = ${define.n}")).start();

    operator.run("attach", jvm.pid(), file).failed(2, "rules.conf:2", "limit");
    operator.run("attach", jvm.pid(), "gone.conf").failed(2, "gone.conf", "no such file");
    operator.run("attach", jvm.pid(), launch.directory()).failed(2, "not a regular file");

    assertUntouched(jvm);
    assertThat(jvm.ask("histogram")).doesNotContain("ratelimit");
  }

  @Test
  void aFileThatOnlyTheJvmFindsInvalidLeavesNoAgent() {
    Jvm jvm = launch.rules(packing("limit = ${PARCELS}")).start();
    Operator withVariable = new Operator(launch, each -> each.environment("PARCELS", "2/h"));

    withVariable
        .run("attach", jvm.pid(), file)
        .failed(2, "rules.conf:1", "${PARCELS} has no value");

    Eventually.holds(() -> assertUntouched(jvm));
  }

  private void assertRefused(Jvm jvm, String... parts) {
    operator.run("attach", jvm.pid(), file).failed(1, parts);
    assertUntouched(jvm);
  }
}
