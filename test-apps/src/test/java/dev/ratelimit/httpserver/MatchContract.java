package dev.ratelimit.httpserver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.harness.Rules;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which requests a rule counts. */
interface MatchContract extends Visiting {
  @Test
  @Rules("exact { http-server { path = /shop/exact }, limit = 2/h }")
  default void aPathIsMatchedWholeWithItsContextPath() {
    get("/shop/exact").passes(2).isRefused();
    get("/shop/exact?page=2").isRefused();
    for (String other : List.of("/shop/exactly", "/shop/exact/1", "/shop/Exact", "/portal/exact")) {
      get(other).passes(1);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/shop/login/",
        "/shop//login",
        "//shop/login",
        "/shop/%6cogin",
        "/sh%6Fp/login",
        "/shop/login;x=1",
        "/shop;x=1/login",
        "/shop/a/../login",
        "/shop/./login",
        "/shop/a/%2e%2e/login",
        "/shop/a/..;x/login",
        "http://localhost/shop/login"
      })
  @Rules("spelling { http-server { path = /shop/login }, key = header.X-Visit, limit = 1/h }")
  default void everySpellingOfAPathCountsAsThatPath(String spelling) {
    get("/shop/login").passes(1);
    // Some containers turn a spelling away themselves.
    assertThat(get(spelling).send().status()).isIn(429, 400, 404);
    assertThat(visitor().arrivals()).isOne();
  }

  @Test
  @Rules("accents { http-server { path = \"/shop/café au+lait\" }, limit = 1/h }")
  default void aPathIsDecodedAsUtf8AndKeepsItsPlusSigns() {
    get("/shop/caf%C3%A9%20au+lait").passes(1).isRefused();
  }

  @ParameterizedTest
  @CsvSource({
    "/shop/segment/7/edit, /shop/segment/7/8/edit",
    "/shop/part/report-1.pdf, /shop/part/report-1/2.pdf",
    "/shop/deep/a/b/end, /shop/deep/a/b",
    "/shop/deep/end, /shop/deepend",
    "/shop/tree/a/b, /shop/trees",
    "/shop/tree, /shop/treetop/a"
  })
  @Rules(
      """
      wildcards {
        http-server.path = [
          "/shop/segment/{id}/edit", "/shop/part/report-*.pdf", "/shop/deep/**/end", "/shop/tree/*"
        ]
        limit = 0/s
      }
      """)
  default void wildcardsMatchSegmentsAndTheirParts(String inside, String outside) {
    get(inside).isRefused();
    get(outside).passes(1);
  }

  @Test
  @Rules("writes { http-server { path = /shop/writes, method = [post, PUT] }, limit = 2/h }")
  default void onlyTheNamedMethodsCount() {
    get("/shop/writes").passes(3);
    post("/shop/writes").passes(1);
    visitor().request("PUT", "/shop/writes").passes(1).isRefused();
  }

  @Test
  @Rules("reads { http-server { path = /shop/reads, method = GET }, limit = 1/h }")
  default void getCoversHead() {
    visitor().request("HEAD", "/shop/reads").passes(1).isRefused();
    get("/shop/reads").isRefused();
  }

  @Test
  @Rules("by-host { http-server { host = api.shop.test }, limit = 1/h }")
  default void aHostIsMatchedWithoutItsCaseOrPort() {
    get("/shop/any").host("api.shop.test").passes(1);
    get("/shop/other").host("API.Shop.Test:8080").isRefused();
    get("/shop/any").host("www.shop.test").passes(2);
  }
}
