package dev.ratelimit.limit;

/**
 * Lets calls leave evenly, each as long after the last as that one's cost takes at the rate.
 *
 * <p>A sleeping thread wakes late, by most of a gap at 10,000/s. So a call that waited leaves the
 * schedule where it was, up to {@link #MOST_OVERSLEEP} behind the clock, and the calls after it
 * catch up. A call that did not wait may use that lag but never adds to it, and the time by which
 * it comes later still is taken off the lag.
 */
public final class LeakyBucket extends RatedLimit {
  static final long MOST_OVERSLEEP = 5_000_000;

  public LeakyBucket(Rate rate) {
    super(rate, "leaky-bucket");
  }

  @Override
  public long largestBurst() {
    double catchingUp = (double) MOST_OVERSLEEP * pace.permits / pace.period;
    return capacity() == 0 ? 0 : (long) (1 + catchingUp);
  }

  @Override
  public long mostBytesPerKey() {
    return 56;
  }

  @Override
  public Meter newMeter() {
    return new Departures(pace);
  }

  private static final class Departures extends Schedule {
    /** How far behind the clock the schedule was at the last take. */
    private long lag;

    Departures(Pace pace) {
      super(pace);
    }

    @Override
    long capacity() {
      return pace.permits;
    }

    @Override
    public long waitFor(long now, long ahead, long cost) {
      long elapsed = elapsed(now);
      long wait = dueIn(elapsed);
      long fraction = dueFraction();
      if (ahead > 0) {
        if (wait < -MOST_OVERSLEEP) {
          wait = -MOST_OVERSLEEP;
          fraction = 0;
        }
        wait += pace.nanos(Pace.bounded(ahead));
        fraction += pace.fraction(Pace.bounded(ahead));
      }
      return Nanos.answer(wait + pace.roundUp(fraction), elapsed);
    }

    @Override
    public void take(long now, long cost, boolean waited) {
      long rounding = pace.roundUp(dueFraction());
      long late = -dueIn(elapsed(now)) - rounding;
      if (late <= (waited ? MOST_OVERSLEEP : lag)) {
        lag = late;
        advance(now, late + rounding);
      } else {
        lag = waited ? MOST_OVERSLEEP : Math.max(0, 2 * lag - late);
        advance(now, lag);
      }
      charge(cost);
    }

    @Override
    public void refund(long takenAt, long cost) {
      giveBack(takenAt, cost, lag + 1);
    }

    @Override
    public double usage(long now) {
      return waitFor(now, 0, 1) > 0 ? 1 : 0;
    }

    @Override
    public long idleFrom() {
      return paidFrom(2 * lag + 1);
    }
  }
}
