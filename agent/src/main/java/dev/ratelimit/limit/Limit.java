package dev.ratelimit.limit;

/**
 * A rate and the algorithm that holds it. It is immutable, and shared by the meters of all keys.
 * Equal limits can share meters.
 */
public interface Limit {
  long MAX_COST = Rate.MAX_PERMITS;

  Rate rate();

  /** Returns the algorithm's name in a rules file. */
  String algorithm();

  /** Returns the largest cost that fits without leaving a debt. */
  long capacity();

  /**
   * Returns the setting, if any, that tells limits of one algorithm, rate and capacity apart: the
   * nanoseconds of a slot or of a warm-up, or a number for a fixed window's calendar.
   */
  long tuning();

  /** Returns the most calls that can ever pass together. */
  long largestBurst();

  /** Returns about how many bytes of heap one meter can grow to. */
  long mostBytesPerKey();

  /** Returns the meter of a key that has used nothing. The rate must have at least one permit. */
  Meter newMeter();
}
