package dev.ratelimit.limit;

/** So many permits in a period. */
public final class Rate {
  public static final long MAX_PERMITS = 1_000_000_000_000_000L;
  public static final long MAX_PERIOD = 3_660L * 86_400 * 1_000_000_000;

  /** What a month counts as wherever only its rough length matters. */
  public static final long MONTH = 30L * 86_400 * 1_000_000_000;

  private final long permits;
  private final long periodNanos;
  private final int months;

  /**
   * Makes a rate.
   *
   * @param permits from 0 to {@link #MAX_PERMITS}
   * @param periodNanos from 1 to {@link #MAX_PERIOD}
   */
  public Rate(long permits, long periodNanos) {
    this(permits, periodNanos, 0);
  }

  private Rate(long permits, long periodNanos, int months) {
    this.permits = permits;
    this.periodNanos = periodNanos;
    this.months = months;
  }

  /** Returns a rate per so many months of the calendar, which only a fixed window can hold. */
  public static Rate perMonths(long permits, int months) {
    return new Rate(permits, months * MONTH, months);
  }

  /** Returns the months in the period, or 0 if it is a plain duration. */
  public int months() {
    return months;
  }

  public long permits() {
    return permits;
  }

  public long periodNanos() {
    return periodNanos;
  }
}
