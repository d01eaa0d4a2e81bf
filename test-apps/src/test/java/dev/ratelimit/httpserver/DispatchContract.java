package dev.ratelimit.httpserver;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.shop.Action;
import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Rules;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A request is one call, however often it passes filters and servlets. */
interface DispatchContract extends Visiting {
  @ParameterizedTest
  @CsvSource({
    "ANSWER, 200, REQUEST page",
    "ANSWER_IN_FILTER, 200, ''",
    "DEFER_IN_FILTER, 200, ''",
    "FORWARD, 200, FORWARD page",
    "INCLUDE, 200, INCLUDE page",
    "THROW, 500, ERROR page",
    "SEND_ERROR, 418, ERROR page",
    "ASYNC_DISPATCH, 200, ASYNC page",
    "ASYNC_TWICE, 200, ''"
  })
  @Rules(
      """
      once {
        http-server.path = [/shop/once, /shop/inner, /shop/error]
        key = header.X-Visit
        limit = 2/h
      }
      not-for-clients { http-server.path = [/shop/inner, /shop/error], limit = 0/s }
      """)
  default void isChargedOnce(Action action, int status, String body) {
    Request request = get("/shop/once").doing(action).passes(1);
    assertThat(request.send()).extracting(Reply::status, Reply::body).containsExactly(status, body);
    assertThat(request.isRefused().refusingRule()).isEqualTo("once");
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ".*HOLD")
  @Rules("single { http-server.path = /shop/single, key = header.X-Visit, concurrency = 1 }")
  default void holdsItsPermitUntilItIsAnswered(Action hold) {
    CompletableFuture<Reply> held = get("/shop/single").doing(hold).getsHeld();
    assertThat(get("/shop/single").isRefused().refusingRule()).isEqualTo("single");
    visitor().release();
    assertThat(held.join().status()).isEqualTo(200);
    Eventually.holds(() -> get("/shop/single").passes(1));
  }

  /** One permit stays held throughout, so that a second release would show as a third place. */
  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.MATCH_NONE,
      names = {".*HOLD", "ECHO.*"})
  @Rules("two-places { http-server.path = /shop/two, key = header.X-Visit, concurrency = 2 }")
  default void givesItsPermitBackExactlyOnce(Action action) {
    CompletableFuture<Reply> first = get("/shop/two").doing(Action.HOLD).getsHeld();
    get("/shop/two").doing(action).passes(1);
    CompletableFuture<Reply> second = get("/shop/two").doing(Action.HOLD).getsHeld();
    get("/shop/two").isRefused();
    visitor().release();
    assertThat(List.of(first.join(), second.join())).extracting(Reply::status).containsOnly(200);
  }
}
