package dev.ratelimit.limit;

/**
 * Allows at most N permits in any span of T, by remembering when they were taken.
 *
 * <p>Takes within one slot's width of each other share an entry, which comes back T after the last
 * of them. So a permit is never back early, and at most a slot late. The sliding log is the same
 * with slots of no width. A cost above N is one entry of N, dated so far ahead that it comes back
 * when the rate has paid for the whole cost.
 */
public final class SlidingWindow extends RatedLimit {
  /** 256 MB. A log that is this full shares entries, rather than grow until the host fails. */
  private static final int MOST_ENTRIES = 1 << 24;

  /** The nanoseconds that a timer may be late. */
  private static final long LEAST_MARGIN = 1_000_000;

  private final long slotNanos;
  private final int mostEntries;

  /** The most that a key's own takes can need. Those of a former limit may come on top. */
  private final int usualEntries;

  /**
   * Makes the limit.
   *
   * @param slots at least 1
   */
  public SlidingWindow(Rate rate, int slots) {
    this(rate, "sliding-window", rate.periodNanos() / slots, slots + 1L, MOST_ENTRIES);
  }

  SlidingWindow(Rate rate, String algorithm, long slotNanos, long usualEntries, int mostEntries) {
    super(rate, algorithm);
    this.slotNanos = slotNanos;
    this.mostEntries = mostEntries;
    this.usualEntries = (int) Math.min(Math.min(usualEntries, mostEntries), pace.permits);
  }

  /** Returns the sliding log, under which a permit is back exactly one period after its take. */
  public static SlidingWindow exact(Rate rate) {
    return new SlidingWindow(rate, "sliding-log", 0, MOST_ENTRIES, MOST_ENTRIES);
  }

  @Override
  public long tuning() {
    return slotNanos;
  }

  @Override
  public long mostBytesPerKey() {
    return 88 + Ring.arrayBytesFor(usualEntries);
  }

  @Override
  public Meter newMeter() {
    return new Takes();
  }

  /** It is its ring rather than holds one, which spares each key an object. */
  private final class Takes extends Ring implements Meter {
    private boolean started;
    private long lastTake;

    /** When the newest slot opened. Its entry may be gone, expired or refunded. */
    private long slotOpened;

    @Override
    public long waitFor(long now, long ahead, long cost) {
      long position = Pace.bounded(ahead) + Math.min(cost, pace.permits);
      if (permits() + position <= pace.permits) {
        return 0;
      }
      // Each permit goes one period after the permit that is N places before it.
      long periods = pace.periodsBefore(position);
      long mustExpire = permits() + position - (periods + 1) * pace.permits;
      long wait = pace.nanosOfPeriods(periods);
      long at = notStale(now);
      if (mustExpire > 0) {
        wait += Math.max(0, time(indexOfPermit(mustExpire)) - at + pace.period);
      }
      return Nanos.answer(wait, now - at);
    }

    @Override
    public void take(long now, long cost, boolean waited) {
      long at = notStale(now);
      lastTake = at;
      started = true;
      dropBefore(oldestInUse(at));
      if (cost > pace.permits) {
        long paidIn = pace.nanos(cost) + pace.roundUp(pace.fraction(cost));
        append(at + paidIn - pace.period, pace.permits);
      } else {
        record(at, cost);
      }
    }

    /** A key with room can leave its old entries for later, and so need not wait to read them. */
    @Override
    public boolean tryTake(long now, long cost) {
      if (permits() + cost > pace.permits || now - lastTake < 0) {
        return Meter.super.tryTake(now, cost);
      }
      if (isInNewestSlot(now)) {
        addToNewest(now, cost);
      } else if (hasSpareCells() && size() < usualEntries) {
        openSlot(now, cost);
      } else {
        return Meter.super.tryTake(now, cost);
      }
      lastTake = now;
      return true;
    }

    /** Until shortly before the slot ends, since all its takes share one entry anyway. */
    @Override
    public long creditFor(long now) {
      return isInNewestSlot(now) ? slotOpened + creditOfSlot() - now : 0;
    }

    @Override
    public long creditEndsIn(long now) {
      if (!isInNewestSlot(now)) {
        return creditOfSlot();
      }
      long credit = creditFor(now);
      return credit > 0 ? credit : credit + slotNanos;
    }

    private long creditOfSlot() {
      return slotNanos - Math.max(LEAST_MARGIN, slotNanos / 8);
    }

    @Override
    public void refund(long takenAt, long cost) {
      int index = indexFrom(takenAt);
      if (lastTake - takenAt < pace.period && index < size()) {
        subtract(index, cost);
      }
    }

    @Override
    public double usage(long now) {
      long expired = permitsBefore(indexFrom(oldestInUse(notStale(now))));
      return Math.min(1, (double) (permits() - expired) / pace.permits);
    }

    @Override
    public long idleFrom() {
      if (size() == 0) {
        return started ? lastTake : Long.MIN_VALUE;
      }
      return Nanos.after(lastTake, time(size() - 1) - lastTake + pace.period);
    }

    @Override
    public void tellUse(long now, Use use) {
      for (int i = indexFrom(oldestInUse(notStale(now))); i < size(); i++) {
        long permits = permitsBefore(i + 1) - permitsBefore(i);
        use.taken(Math.min(time(i), now), (double) permits);
      }
    }

    /** More than N may be in use for a while: calls wait until enough has come back. */
    @Override
    public double inherit(long now, long takenAt, double permits) {
      if (now - takenAt < pace.period && permits > 0) {
        lastTake = takenAt;
        started = true;
        record(takenAt, (long) Math.ceil(permits));
        // The entry may be a slot wide already, so whatever joined it would hold it back too long.
        slotOpened = takenAt - slotNanos - 1;
      }
      return 0;
    }

    private void record(long at, long permits) {
      if (sharesNewestEntry(at)) {
        addToNewest(at, permits);
      } else {
        openSlot(at, permits);
      }
    }

    private void openSlot(long at, long permits) {
      append(at, permits);
      slotOpened = at;
    }

    private boolean sharesNewestEntry(long at) {
      return size() == mostEntries || isInNewestSlot(at);
    }

    private boolean isInNewestSlot(long at) {
      int size = size();
      return size > 0 && at - slotOpened <= slotNanos && time(size - 1) - slotOpened >= 0;
    }

    private long notStale(long now) {
      return started && now - lastTake < 0 ? lastTake : now;
    }

    private long oldestInUse(long at) {
      return at - pace.period + 1;
    }
  }
}
