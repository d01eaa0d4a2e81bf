package dev.ratelimit.httpserver;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.shop.Action;
import com.acme.shop.Shop;
import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Rules;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Rules run before authentication, except those that need its result. */
interface LoginContract extends Visiting {
  @Test
  @Rules("guesses { http-server.path = /shop/members/guess, key = client-ip, limit = 2/h }")
  default void wrongBasicPasswordsAreLimited() {
    assertThat(get("/shop/members/guess").login("alice", "wrong").statuses(3))
        .containsExactly(401, 401, 429);
    member("alice", "guess").isRefused();
  }

  @Test
  @Rules("basic { http-server.path = /shop/members/once, limit = 2/h }")
  default void anAuthenticatedRequestIsChargedOnce() {
    member("alice", "once").passes(2).isRefused();
  }

  @Test
  @Rules("turnstile { http-server.path = /shop/members/turnstile, concurrency = 1 }")
  default void aFailedLoginGivesItsPermitBack() {
    Request guess = get("/shop/members/turnstile").login("alice", "wrong");
    assertThat(guess.send().status()).isEqualTo(401);
    Eventually.holds(() -> member("alice", "turnstile").passes(1));
  }

  @Test
  @Rules("form-login { http-server.path = \"/portal/**/j_security_check\", limit = 2/h }")
  default void containerFormLoginsAreLimited() {
    String session = get("/portal/members/home").send().header("Set-Cookie").split(";", -1)[0];
    Request guess = formLogin(session, "wrong");

    assertThat(guess.send().status()).isNotEqualTo(429);
    assertThat(formLogin(session, Shop.PASSWORD).send().header("Location"))
        .contains("/portal/members/home");
    assertThat(guess.send().refusingRule()).isEqualTo("form-login");
  }

  @Test
  @Rules(
      """
      all-members { http-server.path = /shop/members/orders, limit = 5/h }
      per-member { http-server.path = /shop/members/orders, key = user, limit = 2/h }
      """)
  default void aRefusalByUserRefundsTheRulesThatRanBeforeTheLogin() {
    Request alice = member("alice", "orders").passes(2);
    for (int i = 0; i < 5; i++) {
      assertThat(alice.isRefused().refusingRule()).isEqualTo("per-member");
    }
    member("bob", "orders").passes(2);
    assertThat(member("carol", "orders").passes(1).send().refusingRule()).isEqualTo("all-members");
  }

  @Test
  @Rules(
      """
      desks { http-server.path = /shop/members/desk, concurrency = 2, max-wait = 30s }
      own-desk { http-server.path = /shop/members/desk, key = user, concurrency = 1 }
      """)
  default void concurrencyByUserHoldsAndFreesThePermitsOfBothStages() {
    CompletableFuture<Reply> held = member("alice", "desk").doing(Action.ASYNC_HOLD).getsHeld();
    assertThat(member("alice", "desk").isRefused().refusingRule()).isEqualTo("own-desk");
    member("bob", "desk").passes(1);
    visitor().release();
    assertThat(held.join().status()).isEqualTo(200);
    Eventually.holds(() -> member("alice", "desk").passes(1));
  }

  @Test
  @Rules("signed-on { http-server.path = /shop/signed-on, key = user, limit = 2/h }")
  default void theUserMayComeFromAFilterAndFallsBackToTheAddress() {
    get("/shop/signed-on").header("X-Sign-On", "dora").doing(Action.FORWARD).passes(2).isRefused();
    get("/shop/signed-on").header("X-Sign-On", "emil").passes(2);
    get("/shop/signed-on").from("127.0.0.2").passes(2).isRefused();
    get("/shop/signed-on").from("127.0.0.3").passes(1);
  }

  @Test
  @Rules(
      """
      all-deferred { http-server.path = /shop/deferred, limit = 3/h }
      each-deferred { http-server.path = /shop/deferred, key = user, limit = 2/h }
      """)
  default void aRequestThatAFilterDefersStillMeetsTheRulesOfItsUser() {
    Request dora = get("/shop/deferred").header("X-Sign-On", "dora").doing(Action.DEFER_IN_FILTER);
    assertThat(dora.passes(2).isRefused().refusingRule()).isEqualTo("each-deferred");
    get("/shop/deferred").header("X-Sign-On", "emil").passes(1).isRefused();
  }

  @ParameterizedTest
  @EnumSource(names = {"INCLUDE", "THROW", "ASYNC_DISPATCH", "ASYNC_TWICE"})
  @Rules(
      """
      user-once {
        http-server.path = [/shop/members/dispatch, /shop/inner, /shop/error]
        key = [user, header.X-Visit]
        limit = 2/h
      }
      """)
  default void aUserIsChargedOnce(Action action) {
    member("alice", "dispatch").doing(action).passes(2).isRefused();
  }

  private Request member(String user, String page) {
    return get("/shop/members/" + page).login(user, Shop.PASSWORD);
  }

  private Request formLogin(String session, String password) {
    return post("/portal/j_security_check")
        .header("Cookie", session)
        .form("j_username=alice&j_password=" + password);
  }
}
