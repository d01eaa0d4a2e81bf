package dev.ratelimit.redis;

import java.util.concurrent.TimeUnit;

/** Paces the attempts to connect, so that a server that keeps relapsing does not flood the log. */
final class Backoff {
  private static final long RETRY = TimeUnit.MILLISECONDS.toNanos(250);
  private static final long LONGEST = TimeUnit.SECONDS.toNanos(16);

  /** A connection that has lasted this long was no false recovery. */
  private static final long STEADY = TimeUnit.SECONDS.toNanos(10);

  private boolean connected;
  private long connectedAt;
  private long next = RETRY;

  void connected(long now) {
    connected = true;
    connectedAt = now;
  }

  /** Returns the nanoseconds until the next attempt. */
  long afterFailure(long now) {
    if (!connected) {
      return RETRY;
    }
    connected = false;
    long pause = now - connectedAt < STEADY ? next : RETRY;
    next = Math.min(2 * pause, LONGEST);
    return pause;
  }
}
