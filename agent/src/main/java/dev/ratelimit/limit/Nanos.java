package dev.ratelimit.limit;

/** Sums of times and durations that saturate instead of overflowing. */
final class Nanos {
  /**
   * Where durations saturate. It is far enough above the longest wait that taking a period off
   * still leaves that wait, and low enough that two can be added.
   */
  static final long CEILING = Meter.LONGEST_WAIT + 2 * Rate.MAX_PERIOD;

  private Nanos() {}

  /**
   * Returns what a caller is told to wait.
   *
   * @param wait the wait by the meter's own time, which never rewinds; 0 or less for none
   * @param elapsed how far the caller's time is past the meter's, negative if it is stale
   */
  static long answer(long wait, long elapsed) {
    if (wait <= 0) {
      return 0;
    }
    return Math.min(Meter.LONGEST_WAIT, Math.min(wait, CEILING) - Math.min(elapsed, 0));
  }

  /** Returns the time that is a duration, of 0 or more, after another. */
  static long after(long time, long duration) {
    long sum = time + duration;
    return sum < time ? Long.MAX_VALUE : sum;
  }
}
