package dev.ratelimit.limit;

/**
 * Allows N permits in each window. Windows are laid end to end from a Monday at midnight UTC, so
 * minutes, hours, days and weeks follow the calendar. A cost above N fills the windows that follow.
 */
public final class FixedWindow extends RatedLimit {
  /** 1970-01-05 00:00 UTC. */
  private static final long FIRST_MONDAY = 4 * 86_400 * 1_000_000_000L;

  public FixedWindow(Rate rate) {
    super(rate, "fixed-window");
  }

  /** One window's permits at its very end, and the next one's at its start. */
  @Override
  public long largestBurst() {
    return 2 * capacity();
  }

  @Override
  public long mostBytesPerKey() {
    return 40;
  }

  @Override
  public Meter newMeter() {
    return new Count(pace);
  }

  private static final class Count implements Meter {
    private final Pace pace;
    private boolean started;

    /** When the window of the last take began. */
    private long start;

    private long used;

    Count(Pace pace) {
      this.pace = pace;
    }

    @Override
    public long waitFor(long now, long ahead, long cost) {
      long position = usedAt(now) + Pace.bounded(ahead) + Math.min(cost, pace.permits);
      if (position <= pace.permits) {
        return 0;
      }
      long passed = isCurrent(now) ? now - start : intoWindow(now);
      long wait = pace.nanosOfPeriods(pace.periodsBefore(position)) - passed;
      return Math.min(wait, LONGEST_WAIT);
    }

    @Override
    public void take(long now, long cost, boolean waited) {
      if (!isCurrent(now)) {
        used = usedAt(now);
        start = now - intoWindow(now);
        started = true;
      }
      used += cost;
    }

    @Override
    public void refund(long takenAt, long cost) {
      if (takenAt - start >= 0) {
        used = Math.max(0, used - cost);
      }
    }

    @Override
    public double usage(long now) {
      return Math.min(1, (double) usedAt(now) / pace.permits);
    }

    @Override
    public long idleFrom() {
      if (!started) {
        return Long.MIN_VALUE;
      }
      return Nanos.after(start, pace.nanosOfPeriods(pace.periodsBefore(used + pace.permits)));
    }

    @Override
    public void tellUse(long now, Use use) {
      long permits = usedAt(now);
      if (permits > 0) {
        // When in the window they were taken is not known, so they count as the latest possible.
        use.taken(now, (double) permits);
      }
    }

    @Override
    public double inherit(long now, long takenAt, double permits) {
      if (now - takenAt > intoWindow(now)) {
        return 0;
      }
      long fitting = Math.min((long) Math.ceil(permits), pace.permits - usedAt(now));
      take(now, fitting, false);
      return Math.max(0, permits - (double) fitting);
    }

    /** A stale time counts as part of the last take's window. */
    private boolean isCurrent(long now) {
      return started && now - start < pace.period;
    }

    private long usedAt(long now) {
      if (isCurrent(now)) {
        return used;
      }
      if (used <= pace.permits) {
        return 0;
      }
      long windows = (now - start) / pace.period;
      return windows > used / pace.permits ? 0 : used - windows * pace.permits;
    }

    private long intoWindow(long now) {
      return Math.floorMod(now % pace.period - FIRST_MONDAY, pace.period);
    }
  }
}
