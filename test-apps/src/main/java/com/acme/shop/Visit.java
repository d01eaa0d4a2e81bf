package com.acme.shop;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import javax.servlet.http.HttpServletRequest;

/** What the shop knows of all requests with one X-Visit header. */
final class Visit {
  private static final Map<String, Visit> ALL = new ConcurrentHashMap<>();

  final AtomicInteger arrivals = new AtomicInteger();
  final CompletableFuture<Void> released = new CompletableFuture<>();

  static Visit of(HttpServletRequest request) {
    return ALL.computeIfAbsent(String.valueOf(request.getHeader("X-Visit")), name -> new Visit());
  }
}
