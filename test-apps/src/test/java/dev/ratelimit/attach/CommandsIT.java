package dev.ratelimit.attach;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.harness.Build;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.harness.Operator;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The commands, where they succeed. */
@OnJava(17)
class CommandsIT extends PackerSuite {
  @Test
  void psListsJvmsAndWhichHaveTheAgentButNotTheirArguments() {
    Jvm plain = launch.arguments("--password=hush").start();
    Jvm limited = launch.options("-javaagent:" + Build.AGENT_JAR + "=" + file).start();

    String table = operator.run("ps").succeeded();

    assertThat(table)
        .containsPattern("^PID +USER +AGENT +APPLICATION\n")
        .containsPattern("(?m)^" + plain.pid() + " +\\S+ +no +com.acme.warehouse.Packer$")
        .containsPattern("(?m)^" + limited.pid() + " +\\S+ +yes +com.acme.warehouse.Packer$")
        .doesNotContain("hush");
  }

  @Test
  void attachedTwiceEachCallIsChargedOnce() {
    Jvm jvm = launch.start();
    List<CompletableFuture<Operator.Outcome>> racing =
        Stream.generate(
                () ->
                    CompletableFuture.supplyAsync(
                        () -> operator.run("attach", jvm.pid(), file),
                        task -> new Thread(task).start()))
            .limit(2)
            .toList();

    assertThat(racing).map(each -> each.join().status()).containsExactlyInAnyOrder(0, 1);
    operator.run("attach", jvm.pid(), file).failed(1, "already runs", "--replace");
    assertThat(packedOutOfFive(jvm, "ann")).isEqualTo(2);
  }

  @Test
  void replaceSwapsTheFileOfALaunchedAgentUnlessTheNewOneIsInvalid() {
    Jvm jvm = launch.options("-javaagent:" + Build.AGENT_JAR + "=" + file).start();
    Path other = file.resolveSibling("other.conf");
    assertThat(packedOutOfFive(jvm, "ann")).isEqualTo(2);

    launch.file("other.conf", packing("limt = 3/h"));
    operator.run("attach", jvm.pid(), other, "--replace").failed(2, "other.conf:1", "limit");
    assertThat(packedOutOfFive(jvm, "ann")).isZero();

    launch.file("other.conf", packing("limit = 3/h"));
    operator.run("attach", jvm.pid(), other, "--replace").succeeded();
    assertThat(packedOutOfFive(jvm, "ann")).isOne();
  }

  @Test
  void resetFreesOneKeyOrAllAndLiftsBlocks() {
    Jvm jvm = launch.rules(packing("limit = 2/h, block-for = 1h")).start();
    assertAttaches(operator, jvm, jvm.pid(), file);
    packedOutOfFive(jvm, "ann");
    packedOutOfFive(jvm, "bob");

    assertThat(operator.run("reset", jvm.pid(), "packing", "ann").succeeded()).contains("1 key");
    assertThat(packedOutOfFive(jvm, "ann")).isEqualTo(2);
    assertThat(packedOutOfFive(jvm, "bob")).isZero();

    operator.run("reset", jvm.pid(), "packing").succeeded();
    assertThat(packedOutOfFive(jvm, "bob")).isEqualTo(2);

    operator.run("reset", jvm.pid(), "packing", "eve").failed(2, "no such arg0");
    operator.run("reset", jvm.pid(), "\033[2J").failed(2, "\\u001b[2J", "there are: packing");
  }

  @Test
  void detachLetsWaitingCallsGoAndRemovesTheMailbox() throws IOException {
    Insides.require(getClass());
    Jvm jvm = launch.rules(packing("limit = 1/h, max-wait = forever")).start();
    operator.run("attach", jvm.pid(), file).succeeded();
    jvm.ask("pack", "ann");
    CompletableFuture<String> waiting = jvm.begin("pack", "ann");
    Insides insides = new Insides(jvm.pid());
    insides.awaitWaitingCall();
    Path mailbox = insides.mailbox();

    operator.run("detach", jvm.pid()).succeeded();

    assertThat(waiting.join()).isEqualTo(PACKED);
    assertThat(mailbox).doesNotExist();
    operator.run("detach", jvm.pid()).failed(1, "has no agent");
  }

  @Test
  void substitutionsComeFromTheEnvironmentOfTheJvm() {
    Jvm jvm = launch.environment("PARCELS", "2/h").rules(packing("limit = ${PARCELS}")).start();

    assertAttaches(operator, jvm, jvm.pid(), file);
  }

  @Test
  void needsNoModulesButTheBaseAndInstrumentation() {
    Jvm jvm = launch.options("--limit-modules", "java.instrument").start();
    Operator bare = new Operator(launch, each -> each.options("--limit-modules", "java.base"));

    assertAttaches(bare, jvm, jvm.pid(), file);
  }
}
