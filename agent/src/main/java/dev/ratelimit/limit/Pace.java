package dev.ratelimit.limit;

/**
 * Turns permits into time at a rate of N per T, exactly. A duration is whole nanoseconds and a
 * fraction, counted in Nths of a nanosecond, so that 3/s drops no remainder however long it runs.
 */
final class Pace {
  /** Where a count of waiting permits saturates, so that costs can be added to it. */
  private static final long MOST_AHEAD = 1L << 60;

  final long permits;
  final long period;
  private final long nanosEach;
  private final long fractionEach;
  private final long mostPermits;
  private final long mostPeriods;

  Pace(Rate rate) {
    // A limit of no permits has no meters, but must be constructible.
    permits = Math.max(1, rate.permits());
    period = rate.periodNanos();
    nanosEach = period / permits;
    fractionEach = period % permits;
    mostPermits = nanosEach == 0 ? Long.MAX_VALUE : Nanos.CEILING / nanosEach;
    mostPeriods = Nanos.CEILING / period;
  }

  static long bounded(long ahead) {
    return Math.min(ahead, MOST_AHEAD);
  }

  /** Returns the whole nanoseconds that so many permits take, up to {@link Nanos#CEILING}. */
  long nanos(long count) {
    if (count == 1) {
      return nanosEach;
    }
    if (count > mostPermits) {
      return Nanos.CEILING;
    }
    return Math.min(Nanos.CEILING, count * nanosEach + carried(count));
  }

  /** Returns the Nths of a nanosecond that {@link #nanos} leaves out. */
  long fraction(long count) {
    return count == 1 ? fractionEach : count * fractionEach - carried(count) * permits;
  }

  /** Returns a fraction, above -N and at most 2N, rounded up to whole nanoseconds. */
  long roundUp(long fraction) {
    return fraction > permits ? 2 : fraction > 0 ? 1 : 0;
  }

  /** Returns how many whole periods pass before the permit at a position, from 1, has its turn. */
  long periodsBefore(long position) {
    return position <= permits ? 0 : position <= 2 * permits ? 1 : (position - 1) / permits;
  }

  /** Returns the nanoseconds in so many periods, up to {@link Nanos#CEILING}. */
  long nanosOfPeriods(long periods) {
    return periods > mostPeriods ? Nanos.CEILING : periods * period;
  }

  /**
   * Returns count * fractionEach / N, whose product may need 111 bits. Floating point comes within
   * 2^10 of the quotient, so what that guess leaves over fits a long even though both products
   * wrap.
   */
  private long carried(long count) {
    if (count == 0 || fractionEach == 0) {
      return 0;
    }
    long guess = (long) ((double) count * fractionEach / permits);
    return guess + Math.floorDiv(count * fractionEach - guess * permits, permits);
  }
}
