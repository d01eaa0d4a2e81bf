package dev.ratelimit.hook.client;

import dev.ratelimit.gate.Admission;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A request under way. A client ends one that has no body, or that fails, before the method that
 * sends it returns. Its permits are kept until then, so that the rules still hear how it went.
 */
final class Flight {
  final Admission admission;

  /** One for the request itself, and one for each method that is yet to tell its outcome. */
  private final AtomicInteger holders = new AtomicInteger(1);

  Flight(Admission admission) {
    this.admission = admission;
  }

  void hold() {
    holders.incrementAndGet();
  }

  void letGo() {
    if (holders.decrementAndGet() == 0) {
      admission.release();
    }
  }
}
