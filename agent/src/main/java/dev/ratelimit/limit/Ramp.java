package dev.ratelimit.limit;

/**
 * Spaces the calls of a key that is warming up, on the curve of Guava's warming rate limiter.
 *
 * <p>Heat runs from 0 to the warm-up time W. A permit adds one interval (T/N) of it and idleness
 * takes it away, nanosecond for nanosecond. The gap after a permit falls in a line from three
 * intervals at no heat to one at W/2, which takes W of steady load. Idleness also saves time for a
 * burst, in proportion to the heat that is left. Durations are nanoseconds.
 */
final class Ramp {
  private final double interval;
  private final double warmUp;
  private final double savedPerHeat;

  private boolean started;
  private boolean refusedSinceTake;
  private long lastTake;
  private long lastCost;

  // As they were at the last take. The next call may go gap - saved after it.
  private double heatBefore;
  private double saved;
  private double gap;

  Ramp(double interval, long burst, long warmUpNanos) {
    this.interval = interval;
    this.warmUp = (double) warmUpNanos;
    this.savedPerHeat = (double) (burst - 1) * interval / warmUp;
  }

  long waitFor(long now, long ahead) {
    long elapsed = elapsed(now);
    double wait = dueIn(elapsed);
    if (ahead > 0) {
      double heat = heatAfter(elapsed, true);
      wait = Math.max(wait, -heat * savedPerHeat) + gapFor(ahead, heat);
    }
    return Nanos.answer((long) Math.ceil(wait), elapsed);
  }

  void take(long now, long cost, boolean waited) {
    long elapsed = elapsed(now);
    heatBefore = heatAfter(elapsed, waited);
    saved = Math.min(-dueIn(elapsed), heatBefore * savedPerHeat);
    gap = gapFor(cost, heatBefore);
    lastCost = cost;
    if (elapsed >= 0) {
      lastTake = now;
    }
    started = true;
    refusedSinceTake = false;
  }

  /** Undoes only the last take: the gaps that followed an earlier one were sized by its heat. */
  void refund(long takenAt, long cost) {
    if (takenAt == lastTake && cost == lastCost) {
      lastCost = 0;
      gap = 0;
    }
  }

  void refused() {
    refusedSinceTake = true;
  }

  double warmth(long now) {
    return heatAfter(elapsed(now), false) / warmUp;
  }

  /** Starts as if a call had just gone, so that a reload lets none jump the gap. */
  void startWarm(long now, double warmth) {
    started = true;
    lastTake = now;
    heatBefore = warmth * warmUp;
    gap = gapFor(1, heatBefore);
  }

  long coldFrom() {
    double left = Math.ceil(gap + excused(true) + heat());
    return started ? Nanos.after(lastTake, Math.min((long) left, Nanos.CEILING)) : Long.MIN_VALUE;
  }

  private long elapsed(long now) {
    return started ? now - lastTake : 0;
  }

  private double dueIn(long elapsed) {
    return gap - saved - (double) Math.max(0, elapsed);
  }

  private double heat() {
    return Math.min(warmUp, heatBefore + (double) lastCost * interval);
  }

  private double heatAfter(long elapsed, boolean waited) {
    double idle = (double) elapsed - gap - excused(waited);
    return Math.max(0, heat() - Math.max(0, idle));
  }

  /** Returns how late a call may be without cooling the key, because there was demand meanwhile. */
  private double excused(boolean waited) {
    if (waited) {
      return Math.max(gap, (double) LeakyBucket.MOST_OVERSLEEP);
    }
    return refusedSinceTake ? gap : 0;
  }

  /** Returns the time that permits take: their intervals, and the area under the cold slope. */
  private double gapFor(long permits, double heat) {
    double nanos = (double) permits * interval;
    double cold = warmUp / 2 - heat;
    if (cold > 0) {
      double warmed = Math.min(cold, nanos);
      nanos += 2 * warmed * (2 * cold - warmed) / warmUp;
    }
    return Math.min(nanos, (double) Nanos.CEILING);
  }
}
