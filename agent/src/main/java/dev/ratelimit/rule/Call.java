package dev.ratelimit.rule;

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
}
