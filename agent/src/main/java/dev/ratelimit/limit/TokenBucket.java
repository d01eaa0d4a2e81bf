package dev.ratelimit.limit;

/**
 * A bucket of {@code burst} permits that starts full and refills at the rate.
 *
 * <p>Its meter counts no tokens. It keeps the time at which the bucket is full again (the generic
 * cell rate algorithm), which needs no division to refill and no write to refuse.
 */
public final class TokenBucket extends RatedLimit {
  static final String NAME = "token-bucket";

  private final long burst;

  /** How far from full, in time, the bucket may be while it still holds one permit. */
  private final long spareNanos;

  private final long spareFraction;

  /**
   * Makes the limit.
   *
   * @param burst from 1 to {@link #maxBurst}; ignored if the rate has no permits
   * @throws IllegalArgumentException if the burst is above that
   */
  public TokenBucket(Rate rate, long burst) {
    super(rate, NAME);
    if (burst > maxBurst(rate)) {
      throw new IllegalArgumentException(
          "burst can be at most " + maxBurst(rate) + " at this rate");
    }
    this.burst = rate.permits() == 0 ? 0 : burst;
    long spare = Math.max(0, this.burst - 1);
    this.spareNanos = pace.nanos(spare);
    this.spareFraction = pace.fraction(spare);
  }

  /** Returns the largest burst that a rate can have, which takes it a century to refill. */
  public static long maxBurst(Rate rate) {
    double inCentury = (double) Meter.LONGEST_WAIT / rate.periodNanos() * rate.permits();
    return rate.permits() == 0 ? Rate.MAX_PERMITS : Math.min(Rate.MAX_PERMITS, (long) inCentury);
  }

  @Override
  public long capacity() {
    return burst;
  }

  @Override
  public long mostBytesPerKey() {
    return 48;
  }

  @Override
  public Meter newMeter() {
    return new Bucket();
  }

  private final class Bucket extends Schedule {
    Bucket() {
      super(TokenBucket.this.pace);
    }

    @Override
    public long waitFor(long now, long ahead, long cost) {
      long elapsed = elapsed(now);
      long wait = dueIn(elapsed);
      long fraction = dueFraction();
      if (wait < 0) {
        wait = 0;
        fraction = 0;
      }
      long spare = burst - Pace.bounded(ahead) - Math.min(cost, burst);
      if (spare == burst - 1) {
        wait += pace.roundUp(fraction - spareFraction) - spareNanos;
      } else if (spare >= 0) {
        wait += pace.roundUp(fraction - pace.fraction(spare)) - pace.nanos(spare);
      } else {
        wait += pace.roundUp(fraction + pace.fraction(-spare)) + pace.nanos(-spare);
      }
      return Nanos.answer(wait, elapsed);
    }

    @Override
    public void take(long now, long cost, boolean waited) {
      advance(now, 0);
      charge(cost);
    }

    /** A late charge leaves the bucket emptier, by no more than that charge. */
    @Override
    public long creditFor(long now) {
      return LONGEST_WAIT;
    }

    @Override
    public void refund(long takenAt, long cost) {
      giveBack(takenAt, cost, 0);
    }

    @Override
    public double usage(long now) {
      if (waitFor(now, 0, 1) > 0) {
        return 1;
      }
      return owed(now) / burst;
    }

    @Override
    long capacity() {
      return burst;
    }

    @Override
    public long idleFrom() {
      return paidFrom(0);
    }
  }
}
