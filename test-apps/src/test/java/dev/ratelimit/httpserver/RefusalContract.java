package dev.ratelimit.httpserver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ratelimit.harness.Rules;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a refused client gets, and what a refusal costs. */
interface RefusalContract extends Visiting {
  @Test
  @Rules("login { http-server.path = /shop/sign-in, key = client-ip, limit = 5/min }")
  default void aRefusalNamesItsRuleAndWhenToComeBack() {
    Reply refusal = post("/shop/sign-in").passes(5).isRefused();

    int seconds = Integer.parseInt(refusal.header("Retry-After"));
    assertThat(seconds).isBetween(1, 61);
    assertThat(refusal.header("RateLimit-Policy")).isEqualTo("\"login\";q=5;w=60");
    assertThat(refusal.header("RateLimit")).isEqualTo("\"login\";r=0;t=" + seconds);
    assertThat(refusal.header("Content-Type")).startsWith("application/problem+json");
    assertThat(refusal.refusingRule()).isEqualTo("login");
    assertThat(refusal.json().get("status").getAsInt()).isEqualTo(429);
  }

  @Test
  @Rules("roomy { http-server.path = /shop/roomy, limit = 5/h }")
  default void anAdmittedResponseIsUntouched() {
    Reply reply = get("/shop/roomy").send();
    assertThat(reply.body()).isEqualTo("REQUEST page");
    assertThat(reply.headers().keySet()).isEqualTo(get("/shop/free").send().headers().keySet());
  }

  @Test
  @Rules("retry { http-server.path = /shop/retry, limit = 5/6s, burst = 1 }")
  default void retryAfterIsRoundedUpSoThatARetrySucceeds() {
    Request request = get("/shop/retry");
    Reply refusal =
        Stream.generate(request::send)
            .limit(20)
            .filter(reply -> reply.status() == 429)
            .findFirst()
            .orElseThrow();
    int seconds = Integer.parseInt(refusal.header("Retry-After"));
    assertThat(seconds).isBetween(1, 2);
    await().pollDelay(Duration.ofSeconds(seconds)).until(() -> true);
    request.passes(1);
  }

  @Test
  @Rules("closed { http-server.path = /shop/closed, limit = 0/s }")
  default void aHopelessRequestIsNotToldToRetry() {
    assertThat(get("/shop/closed").isRefused().header("Retry-After")).isNull();
  }

  @Test
  @Rules("upload { http-server.path = /shop/upload, limit = 0/s }")
  default void theConnectionOutlivesARefusal() {
    try (Connection connection = new Connection("127.0.0.1", visitor().port())) {
      assertThat(post("/shop/upload").form("a=b").sendOver(connection).status()).isEqualTo(429);
      Request head = visitor().request("HEAD", "/shop/upload");
      assertThat(head.sendOver(connection).status()).isEqualTo(429);
      assertThat(get("/shop/free").sendOver(connection).body()).isEqualTo("REQUEST page");
    }
  }

  @Test
  @Rules(
      """
      everyone { http-server.path = /shop/shared, limit = 3/h }
      each { http-server.path = /shop/shared, key = query.user, limit = 2/h }
      """)
  default void refusedRequestsTakeNothingFromAnotherRule() {
    Request flood = get("/shop/shared?user=a").passes(2);
    assertThat(flood.statuses(10)).containsOnly(429);
    assertThat(flood.send().refusingRule()).isEqualTo("each");
    assertThat(get("/shop/shared?user=b").passes(1).send().refusingRule()).isEqualTo("everyone");
  }

  @Test
  @Rules("bulk { http-server.path = /shop/bulk, cost = query.items, limit = 10/h }")
  default void aRequestCostsWhatItsKeySays() {
    get("/shop/bulk?items=7").passes(1).isRefused();
    get("/shop/bulk?items=-5").passes(3).isRefused();
  }

  @Test
  @Rules(
      """
      trial { http-server.path = /shop/trial, limit = 1/h, dry-run = true }
      trial-wait { http-server.path = /shop/trial, limit = 1/h, max-wait = forever, dry-run = true }
      in-force { http-server.path = /shop/trial, limit = 4/h }
      """)
  default void aDryRunNeitherRefusesNorDelaysNorAffectsAnotherRule() {
    assertThat(get("/shop/trial").passes(4).isRefused().refusingRule()).isEqualTo("in-force");
  }
}
