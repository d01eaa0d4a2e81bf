package dev.ratelimit.limit;

/**
 * A token bucket that starts at a third of its rate and warms up under load. A call must pass both
 * a plain bucket, which keeps that algorithm's promise, and a {@link Ramp}, which slows a cold key.
 */
public final class WarmingBucket extends RatedLimit {
  private final TokenBucket warm;
  private final long warmUpNanos;

  /**
   * Makes the limit.
   *
   * @param burst as for {@link TokenBucket}
   * @param warmUpNanos from 0, which makes it a plain token bucket, to {@link Rate#MAX_PERIOD}
   */
  public WarmingBucket(Rate rate, long burst, long warmUpNanos) {
    super(rate, TokenBucket.NAME);
    this.warm = new TokenBucket(rate, burst);
    this.warmUpNanos = warmUpNanos;
  }

  @Override
  public long capacity() {
    return warm.capacity();
  }

  @Override
  public long tuning() {
    return warmUpNanos;
  }

  @Override
  public long mostBytesPerKey() {
    return warm.mostBytesPerKey() + 120;
  }

  @Override
  public Meter newMeter() {
    if (warmUpNanos == 0) {
      return warm.newMeter();
    }
    double interval = (double) pace.period / pace.permits;
    return new Both(warm.newMeter(), new Ramp(interval, capacity(), warmUpNanos));
  }

  private static final class Both implements Meter {
    private final Meter bucket;
    private final Ramp ramp;

    Both(Meter bucket, Ramp ramp) {
      this.bucket = bucket;
      this.ramp = ramp;
    }

    @Override
    public long waitFor(long now, long ahead, long cost) {
      return Math.max(bucket.waitFor(now, ahead, cost), ramp.waitFor(now, ahead));
    }

    @Override
    public void take(long now, long cost, boolean waited) {
      bucket.take(now, cost, waited);
      ramp.take(now, cost, waited);
    }

    @Override
    public void refund(long takenAt, long cost) {
      bucket.refund(takenAt, cost);
      ramp.refund(takenAt, cost);
    }

    @Override
    public void refused(long now) {
      ramp.refused();
    }

    @Override
    public double usage(long now) {
      return ramp.waitFor(now, 0) > 0 ? 1 : bucket.usage(now);
    }

    @Override
    public long idleFrom() {
      return Math.max(bucket.idleFrom(), ramp.coldFrom());
    }

    @Override
    public void tellUse(long now, Use use) {
      bucket.tellUse(now, use);
    }

    @Override
    public double inherit(long now, long takenAt, double permits) {
      return bucket.inherit(now, takenAt, permits);
    }

    @Override
    public double warmth(long now) {
      return ramp.warmth(now);
    }

    @Override
    public void inheritWarmth(long now, double warmth) {
      if (warmth > 0) {
        ramp.startWarm(now, warmth);
      }
    }
  }
}
