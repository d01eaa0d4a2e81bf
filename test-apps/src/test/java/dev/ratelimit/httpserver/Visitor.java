package dev.ratelimit.httpserver;

import dev.ratelimit.harness.Jvm;
import java.util.UUID;

/** One test's dealings with the shop, which counts and holds each visitor's requests apart. */
record Visitor(int port, String name) {
  static Visitor of(Jvm shop) {
    return new Visitor(shop.askInt("port"), UUID.randomUUID().toString());
  }

  Request request(String method, String target) {
    return new Request(this, method, target);
  }

  int arrivals() {
    return Integer.parseInt(request("GET", "/shop/backstage").send().body());
  }

  /** Lets the requests that the shop is holding finish, and holds no more. */
  void release() {
    request("DELETE", "/shop/backstage").send();
  }
}
