package dev.ratelimit.httpserver;

/** What each part of the {@link HttpServerContract} builds on. */
interface Visiting {
  Visitor visitor();

  default Request get(String target) {
    return visitor().request("GET", target);
  }

  default Request post(String target) {
    return visitor().request("POST", target);
  }
}
