package dev.ratelimit.rule;

import org.jspecify.annotations.Nullable;

/** Something the application is about to do. Each {@link Kind} has its own view of it. */
public interface Call {
  /** Returns the cost under a rule that sets none. */
  default long size() {
    return 1;
  }

  /** Returns the nanoseconds after which the call gives up by itself, or {@link Rule#FOREVER}. */
  default long timeout() {
    return Rule.FOREVER;
  }

  /** Returns the server that may ask for a pause in calls like this one, on one line. */
  default @Nullable String server() {
    return null;
  }
}
