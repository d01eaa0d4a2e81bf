package dev.ratelimit.limit;

/** So many permits in a period. */
public final class Rate {
  public static final long MAX_PERMITS = 1_000_000_000_000_000L;
  public static final long MAX_PERIOD = 3_660L * 86_400 * 1_000_000_000;

  private final long permits;
  private final long periodNanos;

  /**
   * Makes a rate.
   *
   * @param permits from 0 to {@link #MAX_PERMITS}
   * @param periodNanos from 1 to {@link #MAX_PERIOD}
   */
  public Rate(long permits, long periodNanos) {
    this.permits = permits;
    this.periodNanos = periodNanos;
  }

  public long permits() {
    return permits;
  }

  public long periodNanos() {
    return periodNanos;
  }
}
