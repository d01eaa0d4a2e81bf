package dev.ratelimit.harness;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;

/** Awaitility, quick to notice and patient enough for a loaded machine. */
public final class Eventually {
  private Eventually() {}

  public static void holds(ThrowingRunnable assertion) {
    Awaitility.await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(10))
        .atMost(Duration.ofSeconds(40))
        .untilAsserted(assertion);
  }
}
