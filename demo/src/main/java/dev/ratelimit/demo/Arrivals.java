package dev.ratelimit.demo;

import java.util.Collections;
import java.util.List;

/** When calls reached their receiver, in microseconds on the receiver's clock. */
record Arrivals(List<Long> times) {
  long count() {
    return times.size();
  }

  /** Returns the mean rate from the first call to the last. */
  long perSecond() {
    long span = Collections.max(times) - Collections.min(times);
    return Math.round((count() - 1) * 1e6 / Math.max(1, span));
  }
}
