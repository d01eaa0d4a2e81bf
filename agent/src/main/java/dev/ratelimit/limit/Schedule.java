package dev.ratelimit.limit;

/**
 * The state that both buckets share: the moment at which all permits taken so far are paid for. It
 * is kept relative to the last take, so the clock's origin does not matter.
 */
abstract class Schedule implements Meter {
  final Pace pace;
  private boolean started;
  private long lastTake;

  /** From the last take until all is paid for. Negative while a leaky bucket is catching up. */
  private long dueNanos;

  private long dueFraction;

  Schedule(Pace pace) {
    this.pace = pace;
  }

  /** Returns the most permits that may be owed without that being a debt. */
  abstract long capacity();

  @Override
  public final void tellUse(long now, Use use) {
    double owed = owed(now);
    if (owed > 0) {
      use.taken(now, owed);
    }
  }

  @Override
  public final double inherit(long now, long takenAt, double permits) {
    advance(takenAt, 0);
    double fitting = Math.max(0, Math.min(permits, (double) capacity() - owed(takenAt)));
    charge((long) fitting);
    dueNanos += (long) (fitting % 1 * pace.period / pace.permits);
    return permits - fitting;
  }

  /** Returns the permits that are not yet paid for. */
  final double owed(long now) {
    double nths = (double) dueIn(elapsed(now)) * pace.permits + (double) dueFraction;
    return Math.max(0, nths / pace.period);
  }

  /** Returns the time since the last take, which is negative if {@code now} is stale. */
  final long elapsed(long now) {
    return started ? now - lastTake : 0;
  }

  /** Returns the whole nanoseconds until all is paid for, negative if that is past. */
  final long dueIn(long elapsed) {
    return dueNanos - Math.max(elapsed, 0);
  }

  final long dueFraction() {
    return dueFraction;
  }

  /** Moves on to the time of a take, and keeps the schedule at most {@code lag} behind it. */
  final void advance(long now, long lag) {
    long elapsed = elapsed(now);
    dueNanos = dueIn(elapsed);
    if (elapsed >= 0) {
      lastTake = now;
    }
    started = true;
    limitLag(lag);
  }

  final void charge(long cost) {
    dueNanos += pace.nanos(cost);
    dueFraction += pace.fraction(cost);
    if (dueFraction >= pace.permits) {
      dueFraction -= pace.permits;
      dueNanos++;
    }
  }

  /**
   * Gives back a cost, less the time from its take to the last one. The takes in between may have
   * found the bucket full without it, and then that much of it is not part of the schedule.
   */
  final void giveBack(long takenAt, long cost, long lag) {
    long nanos = pace.nanos(cost) - Math.max(0, lastTake - takenAt);
    if (nanos < 0) {
      return;
    }
    dueNanos -= nanos;
    dueFraction -= pace.fraction(cost);
    if (dueFraction < 0) {
      dueFraction += pace.permits;
      dueNanos--;
    }
    limitLag(lag);
  }

  /** Returns the time that is {@code margin} after all is paid for. */
  final long paidFrom(long margin) {
    long left = dueNanos + pace.roundUp(dueFraction) + margin;
    return started ? Nanos.after(lastTake, Math.max(0, left)) : Long.MIN_VALUE;
  }

  private void limitLag(long lag) {
    if (dueNanos < -lag) {
      dueNanos = -lag;
      dueFraction = 0;
    }
  }
}
