package dev.ratelimit.limit;

/** Each algorithm with typical settings, for the tests that all of them must pass. */
public enum Algorithm {
  SLIDING_WINDOW,
  SLIDING_LOG,
  FIXED_WINDOW,
  TOKEN_BUCKET,
  WARMING_BUCKET,
  LEAKY_BUCKET;

  static final int SLOTS = 10;

  public Limit of(Rate rate) {
    return of(rate, rate.permits());
  }

  public Limit of(Rate rate, long burst) {
    return switch (this) {
      case SLIDING_WINDOW -> new SlidingWindow(rate, SLOTS);
      case SLIDING_LOG -> SlidingWindow.exact(rate);
      case FIXED_WINDOW -> new FixedWindow(rate);
      case TOKEN_BUCKET -> new TokenBucket(rate, burst);
      case WARMING_BUCKET -> new WarmingBucket(rate, burst, 2 * rate.periodNanos());
      case LEAKY_BUCKET -> new LeakyBucket(rate);
    };
  }
}
