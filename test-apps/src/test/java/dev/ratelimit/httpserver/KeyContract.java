package dev.ratelimit.httpserver;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.shop.Action;
import dev.ratelimit.harness.Rules;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a rule counts apart. */
interface KeyContract extends Visiting {
  default String cityAsTheShopDecodesIt() {
    return "%A3%F3d%BC";
  }

  @Test
  @Rules("key-path { http-server.path = \"/shop/files/*\", key = path, limit = 1/h }")
  default void countsByNormalisedPath() {
    get("/shop/files/a").passes(1);
    get("/shop/files/%61/").isRefused();
    get("/shop/files/b").passes(1);
  }

  @Test
  @Rules("key-method { http-server.path = /shop/by-method, key = method, limit = 1/h }")
  default void countsByMethod() {
    get("/shop/by-method").passes(1).isRefused();
    post("/shop/by-method").passes(1).isRefused();
  }

  @Test
  @Rules("key-host { http-server.path = /shop/by-host, key = host, limit = 1/h }")
  default void countsByHost() {
    get("/shop/by-host").host("a.test").passes(1);
    get("/shop/by-host").host("A.TEST").isRefused();
    get("/shop/by-host").host("b.test").passes(1);
  }

  @Test
  @Rules("key-segment { http-server.path = \"/shop/carts/{id}/*\", key = path.id, limit = 1/h }")
  default void countsByANamedSegment() {
    get("/shop/carts/7/add").passes(1);
    get("/shop/carts/%37/pay").isRefused();
    get("/shop/carts/8/add").passes(1);
  }

  @Test
  @Rules("key-header { http-server.path = /shop/by-header, key = header.X-Api-Key, limit = 1/h }")
  default void countsByHeader() {
    get("/shop/by-header").header("X-Api-Key", "a").passes(1);
    get("/shop/by-header").header("x-api-key", "a").isRefused();
    get("/shop/by-header").header("X-Api-Key", "b").passes(1);
  }

  @Test
  @Rules("key-cookie { http-server.path = /shop/by-cookie, key = cookie.cart, limit = 1/h }")
  default void countsByCookie() {
    get("/shop/by-cookie").header("Cookie", "cart=a").passes(1);
    get("/shop/by-cookie").header("Cookie", "oldcart=b; cart=a").isRefused();
    get("/shop/by-cookie").header("Cookie", "x=1").header("Cookie", "cart=a").isRefused();
    get("/shop/by-cookie").header("Cookie", "cart=b").passes(1);
  }

  @Test
  @Rules("key-query { http-server.path = /shop/by-query, key = query.q, limit = 1/h }")
  default void countsByDecodedQueryParameter() {
    get("/shop/by-query?q=a+b").passes(1);
    get("/shop/by-query?faq=c&%71=%61%20b").isRefused();
    get("/shop/by-query?q=c").passes(1);
  }

  @Test
  @Rules("bad-query { http-server.path = /shop/bad-query, key = query.q, limit = 1/h }")
  default void aMalformedQueryIsStillCounted() {
    // Undertow turns it away itself.
    assertThat(get("/shop/bad-query?q=%zz%").statuses(2))
        .isIn(List.of(200, 429), List.of(400, 400));
  }

  @Test
  @Rules("key-pair { http-server.path = /shop/pair, key = [query.a, query.b], limit = 1/h }")
  default void combinedKeysDoNotRunTogether() {
    get("/shop/pair?a=a&b=bc").passes(1).isRefused();
    get("/shop/pair?a=ab&b=c").passes(1);
    get("/shop/pair?a=a&b=c").passes(1);
  }

  @Test
  @Rules("either { http-server.path = /shop/either, key = \"query.a or query.b\", limit = 1/h }")
  default void countsByTheFirstKeyPresent() {
    get("/shop/either?a=1&b=2").passes(1);
    get("/shop/either?a=1&b=3").isRefused();
    get("/shop/either?b=2").passes(1).isRefused();
    get("/shop/either?b=3").passes(1);
  }

  @Test
  @Rules("keyless { http-server.path = /shop/keyless, key = header.X-Api-Key, limit = 1/h }")
  default void aRequestThatLacksItsKeyCountsByAddress() {
    get("/shop/keyless").header("X-Api-Key", "127.0.0.3").passes(1);
    get("/shop/keyless").from("127.0.0.2").passes(1).isRefused();
    get("/shop/keyless").from("127.0.0.3").passes(1).isRefused();
  }

  @Test
  @Rules("key-form { http-server.path = /shop/form, key = query.city, limit = 1/h }")
  default void aQueryKeyLeavesTheBodyAndItsCharsetToTheApplication() {
    String form = "city=" + cityAsTheShopDecodesIt();
    assertThat(post("/shop/form").form(form).doing(Action.ECHO_FORM).send().body())
        .isEqualTo("Łódź");
    String large = form + "&note=" + "x".repeat(20_000);
    assertThat(post("/shop/form?city=1").form(large).doing(Action.ECHO_BODY).send().body())
        .isEqualTo(large);
    post("/shop/form").form("city=Lyon").isRefused();
  }
}
