package com.acme.boxoffice;

import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/** A dependency that a test can make sick, or hold. */
final class Recommendations {
  final AtomicInteger calls = new AtomicInteger();
  volatile boolean sick;
  volatile CompletableFuture<Boolean> answered = CompletableFuture.completedFuture(true);

  List<String> forBuyer(String buyer) {
    calls.incrementAndGet();
    answered.join();
    if (sick) {
      throw new IllegalStateException("the service is down");
    }
    return Collections.singletonList("picked for " + buyer);
  }
}
