package dev.ratelimit.httpserver;

import dev.ratelimit.harness.Rules;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The key client-ip. The trusted proxies are 127.0.0.1, from which tests connect, and 10/8. */
interface ClientAddressContract extends Visiting {
  @Test
  @Rules("address { http-server.path = /shop/ip, key = [client-ip, header.X-Visit], limit = 1/h }")
  default void countsByPeer() {
    visit().from("127.0.0.2").passes(1).isRefused();
    visit().from("127.0.0.3").passes(1);
  }

  @Test
  default void anUntrustedPeerCannotChooseItsKey() {
    visit().from("127.0.0.2").forwardedFor("203.0.113.1").passes(1);
    visit().from("127.0.0.2").forwardedFor("203.0.113.2").isRefused();
    visit().forwardedFor("203.0.113.1").passes(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          203.0.113.1     | 198.51.100.9, 203.0.113.1       | 203.0.113.1, 198.51.100.9
          203.0.113.1     | 203.0.113.1, 10.1.1.1,10.2.2.2  | 203.0.113.2, 10.1.1.1
          203.0.113.1     | 203.0.113.1:4711                | 203.0.113.2:4711
          203.0.113.1     | ::ffff:203.0.113.1              | ::ffff:203.0.113.2
          2001:db8:0:1::1 | 2001:DB8:0:1:ffff::2            | 2001:db8:0:2::1
          2001:db8:0:1::1 | [2001:db8:0:1::1]:4711          | [2001:db8:0:2::1]:4711
          unknown         | localhost                       | 203.0.113.1
          """)
  default void aTrustedProxyNamesTheClient(String client, String same, String another) {
    visit().forwardedFor(client).passes(1);
    visit().forwardedFor(same).isRefused();
    visit().forwardedFor(another).passes(1);
  }

  @Test
  default void repeatedHeadersAreOneList() {
    visit().forwardedFor("203.0.113.1").passes(1);
    visit()
        .forwardedFor("198.51.100.9")
        .forwardedFor("203.0.113.1")
        .forwardedFor("10.1.1.1")
        .isRefused();
  }

  @Test
  @Rules(
      """
      late-address {
        http-server { path = /shop/late, host = sent.test }
        key = [user, client-ip, header.Host, header.X-Visit]
        limit = 1/h
      }
      """)
  default void rulesThatAwaitTheUserStillSeeWhatTheClientSent() {
    late("a.test").from("127.0.0.2").forwardedFor("203.0.113.1").passes(1);
    late("b.test").from("127.0.0.2").forwardedFor("203.0.113.2").isRefused();
    late("a.test").forwardedFor("203.0.113.1").passes(1);
    late("a.test").forwardedFor("203.0.113.2, 203.0.113.1").isRefused();
  }

  @Test
  @Rules("sent-host { http-server { path = /shop/sent, host = sent.test }, limit = 0/s }")
  default void aForwardedHostDoesNotHideTheHostThatWasSent() {
    get("/shop/sent").host("sent.test:8080").header("X-Forwarded-Host", "a.test").isRefused();
    get("/shop/sent").host("a.test").header("X-Forwarded-Host", "sent.test").passes(1);
  }

  private Request late(String forwardedHost) {
    return get("/shop/late")
        .host("sent.test")
        .header("X-Sign-On", "dora")
        .header("X-Forwarded-Host", forwardedHost);
  }

  private Request visit() {
    return get("/shop/ip");
  }
}
