package dev.ratelimit.rule;

/** The times when a rule is on. */
public interface Hours {
  /** Returns the nanoseconds for which the rule stays on, or 0 if it is off. */
  long onFor(long epochMillis);
}
