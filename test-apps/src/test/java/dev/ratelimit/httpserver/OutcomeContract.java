package dev.ratelimit.httpserver;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.shop.Action;
import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Rules;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Rules that hear how a request ended, and rules that shape the response. */
interface OutcomeContract extends Visiting {
  @ParameterizedTest
  @EnumSource(names = {"SEND_ERROR", "THROW", "ASYNC_DISPATCH_THROW", "ASYNC_TIMEOUT"})
  @Rules(
      """
      errors {
        http-server.path = /shop/errors, key = header.X-Visit, limit = 2/h, max-wait = 30s
        count-when { status = [418, 5xx] }
      }
      """)
  default void onlyRequestsThatEndInAnErrorCount(Action failure) {
    get("/shop/errors").passes(3).doing(Action.ASYNC_COMPLETE).passes(3);

    get("/shop/errors").doing(failure).passes(2).isRefused();
  }

  @Test
  @Rules(
      """
      thrown {
        http-server.path = /shop/thrown, limit = 1/h, max-wait = 30s
        count-when { exception = ServletException }
      }
      """)
  default void anExceptionCountsThoughTheContainerCatchesIt() {
    get("/shop/thrown").doing(Action.SEND_ERROR).passes(2);

    get("/shop/thrown").doing(Action.THROW).passes(1).isRefused();
  }

  @Test
  @Rules(
      """
      typed {
        http-server.path = /shop/typed, limit = 1/h, max-wait = 30s, block-for = 3h
        count-when { response.X-Stock = low }
      }
      """)
  default void aResponseHeaderDecidesAndTheBlockIsToldInRetryAfter() {
    get("/shop/typed").passes(2);

    Reply blocked = get("/shop/typed").doing(Action.WARN).passes(1).isRefused();

    assertThat(blocked.header("Retry-After")).isEqualTo("10800");
    assertThat(blocked.header("RateLimit")).isEqualTo("\"typed\";r=0;t=10800");
  }

  @Test
  @Rules(
      """
      sick { http-server.path = /shop/sick, breaker { min-calls = 2, window = 1h, open-for = 1h } }
      """)
  default void serverErrorsOpenABreakerWhichClaimsNoQuota() {
    get("/shop/sick").doing(Action.THROW).passes(2);

    Eventually.holds(() -> get("/shop/sick").doing(Action.THROW).isRefused());

    Reply reply = get("/shop/sick").isRefused();
    assertThat(reply.body()).contains("circuit breaker");
    assertThat(Long.parseLong(reply.header("Retry-After"))).isGreaterThan(60);
    assertThat(reply.header("RateLimit-Policy")).isNull();
  }

  @Test
  @Rules(
      """
      sorry {
        http-server.path = /shop/sorry, limit = 1/h
        reject { status = 503, content-type = text/html, body = "<p>Zamknięte</p>" }
      }
      """)
  default void aRuleGivesItsOwnResponse() {
    Reply reply = get("/shop/sorry").passes(1).send();

    assertThat(reply.status()).isEqualTo(503);
    assertThat(reply.header("Content-Type")).matches("(?i)text/html; ?charset=UTF-8");
    assertThat(reply.body()).isEqualTo("<p>Zamknięte</p>");
    assertThat(reply.header("Retry-After")).isNotNull();
    assertThat(visitor().arrivals()).isOne();
  }

  @Test
  @Rules(
      """
      told { http-server.path = /shop/told, limit = [3/h, 9/day], headers = always }
      told-user { http-server.path = /shop/told, key = user, limit = 5/day, headers = always }
      untold { http-server.path = /shop/told, limit = 100/h }
      rehearsed { http-server.path = /shop/told, limit = 9/h, headers = always, dry-run = true }
      """)
  default void admittedResponsesTellWhatIsLeftOfEachRuleThatSaysSo() {
    Reply second = get("/shop/told").passes(1).send();

    assertThat(second.status()).isEqualTo(200);
    assertThat(second.header("RateLimit-Policy"))
        .isEqualTo("\"told\";q=3;w=3600, \"told-user\";q=5;w=86400");
    assertThat(second.header("RateLimit"))
        .matches("\"told\";r=1;t=3\\d{3}, \"told-user\";r=3;t=8\\d{4}");
  }

  @Test
  @Rules(
      """
      served {
        method = com.acme.shop.Pages.act, key = [request.user, request.client-ip], limit = 1/h
        when { request.path = "/shop/served/*" }, reject.return = null
      }
      """)
  default void aRuleOfAnotherKindReadsTheRequestThatItsThreadServes() {
    Request dora = get("/shop/served/1").header("X-Sign-On", "dora");

    assertThat(dora.send().body()).isEqualTo("REQUEST page");
    assertThat(dora.send().body()).isEmpty();
    assertThat(dora.from("127.0.0.2").send().body()).isNotEmpty();
    assertThat(dora.forwardedFor("203.0.113.9").send().body()).as("a forged address").isEmpty();
    assertThat(get("/shop/served/2").header("X-Sign-On", "emil").send().body()).isNotEmpty();
  }

  @Test
  @Rules(
      """
      forwarded {
        method = com.acme.shop.Pages.service, key = request.path, limit = 1/h
        when { request.header.X-Probe = forwarded }
      }
      """)
  default void aForwardDoesNotChangeThePathThatOtherKindsRead() {
    for (String path : List.of("/shop/forwarded/1", "/shop/forwarded/2")) {
      Request request = get(path).header("X-Probe", "forwarded").doing(Action.FORWARD);

      assertThat(request.send().body()).isEqualTo("FORWARD page");
    }
  }
}
