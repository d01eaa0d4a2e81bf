package dev.ratelimit.gate;

import java.util.concurrent.TimeUnit;

/** The time in nanoseconds since 1970 UTC. It never goes back. */
public interface Clock {
  long now();

  /** Returns the time of day for office hours, which does follow the system's clock when set. */
  default long wallMillis() {
    return TimeUnit.NANOSECONDS.toMillis(now());
  }

  /** Returns a clock that reads the wall clock once, so that setting the time refills nothing. */
  static Clock system() {
    long offset = TimeUnit.MILLISECONDS.toNanos(System.currentTimeMillis()) - System.nanoTime();
    return new Clock() {
      @Override
      public long now() {
        return System.nanoTime() + offset;
      }

      @Override
      public long wallMillis() {
        return System.currentTimeMillis();
      }
    };
  }
}
