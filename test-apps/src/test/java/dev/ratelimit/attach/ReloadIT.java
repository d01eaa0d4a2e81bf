package dev.ratelimit.attach;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.OnJava;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** What editing the file does to a running JVM. */
@OnJava(17)
class ReloadIT extends PackerSuite {
  private static final String COUNTING =
      "rules.counting { method = com.acme.warehouse.Packer.packed, limit = 0/s }\n";

  @Test
  void rulesComeChangeAndGoWhileWhatWasUsedStaysUsed() {
    Jvm jvm = attachedWith(packing("limit = 2/h"));
    assertThat(packedOutOfFive(jvm, "ann")).isEqualTo(2);

    reload(jvm, packing("limit = 2/h") + COUNTING);
    assertThat(jvm.attempt("packed", "ann")).startsWith(REFUSED);
    assertThat(packedOutOfFive(jvm, "ann")).isZero();

    reload(jvm, packing("limit = 3/h, algorithm = token-bucket"));
    assertThat(packedOutOfFive(jvm, "ann")).isOne();
    assertThat(jvm.askInt("packed", "ann")).isEqualTo(3);

    reload(jvm, "rules {}");
    assertThat(packedOutOfFive(jvm, "ann")).isEqualTo(5);
  }

  @Test
  void aRemovedMethodRuleIsLetGoOfAndTheOthersOnItsMethodStillHold() {
    Jvm jvm = attachedWith(packing("limit = 2/h"));
    for (String name : List.of("first", "second")) {
      String passing = "rules.%s { method = com.acme.warehouse.Packer.pack, limit = 99/h }";
      reload(jvm, packing("limit = 2/h") + passing.formatted(name));
    }

    reload(jvm, packing("limit = 2/h"));

    Eventually.holds(
        () ->
            assertThat(jvm.ask("histogram"))
                .containsPattern(": +1 +\\d+ +\\S+\\.gate\\.Limiter\\s"));
    assertThat(packedOutOfFive(jvm, "ann")).isEqualTo(2);
  }

  @Test
  void hooksThatAreAtWorkSeeTheRulesThatAReloadAddsAndRemoves() {
    String broad =
        packing("limit = 100/h")
            + """
            rules.pages { http-server {}, limit = 100/h }
            rules.hosts { http-client {}, limit = 100/h }
            rules.tables { jdbc {}, limit = 100/h }
            """;
    String narrow =
        """
        rules.door { http-server.path = /door, limit = 0/h }
        rules.partner { http-client.path = /partner, limit = 0/h }
        rules.stock { jdbc.table = stock, limit = 0/h }
        rules.parcels { method = com.acme.warehouse.Packer.pack, limit = 0/h }
        """;
    warehouse(launch);
    Jvm jvm = attachedWith(broad);
    assertThat(oneOfEachKind(jvm)).isEqualTo(ALL_PASSED);
    assertThat(packedOutOfFive(jvm, "ann")).isEqualTo(5);

    reload(jvm, broad + narrow);
    assertThat(oneOfEachKind(jvm))
        .satisfiesExactly(
            inbound -> assertThat(inbound).isEqualTo("429"),
            outbound -> assertThat(outbound).contains("IOException", "partner"),
            statement -> assertThat(statement).contains("SQL", "stock"));
    assertThat(jvm.attempt("pack", "ann")).startsWith(REFUSED).contains("parcels");

    reload(jvm, broad);
    assertThat(oneOfEachKind(jvm)).isEqualTo(ALL_PASSED);
    assertThat(packedOutOfFive(jvm, "ann")).isEqualTo(5);
  }

  @Test
  void heldPermitsStayCountedAndCallsThatWaitForARemovedRuleGo() {
    Insides.require(getClass());
    Jvm jvm = attachedWith(packing("concurrency = 1"));
    CompletableFuture<String> holder = jvm.begin("pack", "slow");
    Eventually.holds(() -> assertThat(jvm.askInt("packed", "slow")).isOne());

    reload(jvm, packing("concurrency = 1, limit = 9/h, max-wait = forever"));
    CompletableFuture<String> waiter = jvm.begin("pack", "slow");
    new Insides(jvm.pid()).awaitWaitingCall();

    reload(jvm, "rules {}");
    Eventually.holds(() -> assertThat(jvm.askInt("packed", "slow")).isEqualTo(2));
    jvm.ask("collect");
    jvm.ask("collect");
    assertThat(List.of(holder.join(), waiter.join())).containsOnly(PACKED);
  }

  @Test
  void anInvalidEmptyOrMissingFileLeavesTheRulesUntilItIsMended() throws IOException {
    Jvm jvm = attachedWith(packing("limit = 2/h"));

    edit(jvm, packing("limit = lots"), "rules.conf:1");
    assertThat(packedOutOfFive(jvm, "ann")).isEqualTo(2);

    edit(jvm, "", "there is no rules");
    assertThat(packedOutOfFive(jvm, "bob")).isEqualTo(2);

    Files.delete(file);
    jvm.awaitStderr("no such file");
    assertThat(packedOutOfFive(jvm, "cy")).isEqualTo(2);

    reload(jvm, packing("limit = 3/h"));
    assertThat(packedOutOfFive(jvm, "ann")).isOne();
  }

  @Test
  void anIncludedFileThatIsReplacedByRenamingIsReloaded() throws IOException {
    launch.file("part.conf", packing("limit = 2/h")).file("next", packing("limit = 4/h"));
    Jvm jvm = attachedWith("include \"part.conf\"");

    Files.move(
        file.resolveSibling("next"),
        file.resolveSibling("part.conf"),
        StandardCopyOption.ATOMIC_MOVE);

    jvm.awaitStderr("reloaded");
    assertThat(packedOutOfFive(jvm, "ann")).isEqualTo(4);
  }

  private Jvm attachedWith(String rules) {
    Jvm jvm = launch.rules(rules).start();
    operator.run("attach", jvm.pid(), file).succeeded();
    return jvm;
  }
}
