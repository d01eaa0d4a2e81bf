package dev.ratelimit.httpserver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.harness.Suite;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Settings that reach every request, and so cannot share the contract's JVM. */
@OnJava(17)
class WholeSiteIT implements Suite {
  @Override
  public void application(Launch launch) {
    Tomcats.version9(launch);
  }

  @Test
  void withoutTrustedProxiesAllClientsShareTheProxysKeyAndTheLogSaysSoOnce(Launch launch) {
    Jvm shop = launch.rules("rules.all { http-server {}, key = client-ip, limit = 2/h }").start();
    Visitor visitor = Visitor.of(shop);

    assertThat(List.of("203.0.113.1", "203.0.113.2", "203.0.113.3"))
        .map(client -> visitor.request("GET", "/shop/" + client).forwardedFor(client).send())
        .extracting(Reply::status)
        .containsExactly(200, 200, 429);
    assertThat(shop.awaitExit()).isZero();
    assertThat(shop.stderr())
        .filteredOn(line -> line.contains("X-Forwarded-For"))
        .singleElement()
        .asString()
        .contains("trusted-proxies");
  }

  @Test
  void aPathThatNoApplicationServesIsLimitedToo(Launch launch) {
    Visitor visitor = Visitor.of(launch.rules("rules.all { http-server {}, limit = 1/h }").start());
    assertThat(visitor.request("GET", "/wp-admin").statuses(2)).containsExactly(404, 429);
  }
}
