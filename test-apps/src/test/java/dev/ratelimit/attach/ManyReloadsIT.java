package dev.ratelimit.attach;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.OnJava;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Reloading under load gives no key more than its limit, and loses no permit. */
@OnJava(17)
class ManyReloadsIT extends PackerSuite {
  private static final int RELOADS = 200;
  private static final int MOST_AT_ONCE = 3;

  @Test
  void twoHundredReloads() throws IOException {
    Insides.require(getClass());
    Jvm jvm = warehouse(launch).rules(rules(0)).start();
    operator.run("attach", jvm.pid(), file).succeeded();
    Customers customers = new Customers(jvm.askInt("port"));

    try (customers) {
      for (int n = 1; n <= RELOADS; n++) {
        change(jvm, n);
        for (String tenant : Customers.TENANTS) {
          assertThat(jvm.askInt("packed", tenant)).isLessThanOrEqualTo(n);
        }
      }
      Eventually.holds(() -> assertThat(packed(jvm)).containsOnly(RELOADS));
      customers.await("429");
    }

    assertThat(packed(jvm)).containsOnly(RELOADS);
    assertThat(customers.answers())
        .containsOnlyKeys("200", "429")
        .containsEntry("200", RELOADS * Customers.TENANTS.size());
    assertHasEveryPermit(jvm);
  }

  /** Each change gives every tenant one more order, unless it lowers the limit for a moment. */
  private static String rules(int n) {
    return """
        rules {
          orders {
            http-server { path = "/order" }, key = query.tenant, limit = "%d/day", algorithm = %s
          }
          packing { method = com.acme.warehouse.Packer.pack, concurrency = %d, max-wait = forever }
        }
        """
        .formatted(
            n % 7 == 6 ? n / 2 : n,
            n % 3 == 0 ? "sliding-log" : "sliding-window",
            n % 2 == 0 ? MOST_AT_ONCE : 1);
  }

  /** Most changes are commands, as an edit has to rest for a second before it counts. */
  private void change(Jvm jvm, int n) throws IOException {
    if (n % 50 == 0) {
      reload(jvm, rules(n));
    } else {
      launch.rules(rules(n));
      new Insides(jvm.pid()).command("load", file.toString(), "replace");
    }
  }

  private static void assertHasEveryPermit(Jvm jvm) {
    List<CompletableFuture<String>> calls =
        Stream.generate(() -> jvm.begin("pack", "slow")).limit(MOST_AT_ONCE + 1).toList();
    Eventually.holds(() -> assertThat(jvm.askInt("packed", "slow")).isEqualTo(MOST_AT_ONCE));
    new Insides(jvm.pid()).awaitWaitingCall();
    calls.forEach(call -> jvm.ask("collect"));

    assertThat(calls).map(CompletableFuture::join).containsOnly(PACKED);
    assertThat(jvm.askInt("mostAtOnce")).isEqualTo(MOST_AT_ONCE);
  }

  private static List<Integer> packed(Jvm jvm) {
    return Customers.TENANTS.stream().map(tenant -> jvm.askInt("packed", tenant)).toList();
  }
}
