package dev.ratelimit.limit;

/** When a {@link Breaker} opens, and for how long. Durations are nanoseconds. */
public final class BreakerSettings {
  /** The {@link #slow} of a breaker that minds no duration. */
  public static final long NEVER_SLOW = Long.MAX_VALUE;

  /** The share of failed calls, above 0 and up to 100, from which it opens. */
  public final double failurePercent;

  public final int minCalls;
  public final long window;
  public final long openFor;

  /** The duration from which a call counts as failed. */
  public final long slow;

  /** Makes the settings. */
  public BreakerSettings(
      double failurePercent, int minCalls, long window, long openFor, long slow) {
    this.failurePercent = failurePercent;
    this.minCalls = minCalls;
    this.window = window;
    this.openFor = openFor;
    this.slow = slow;
  }
}
