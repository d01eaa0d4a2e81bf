package dev.ratelimit.gate;

import dev.ratelimit.limit.Limit;
import dev.ratelimit.limit.Meter;
import dev.ratelimit.limit.SlidingWindow;
import java.util.List;

/**
 * Keeps a shared cell's meters at what all JVMs are thought to have used: what the store last said,
 * and since then each call that went without asking, counted as if every JVM had made it. Holding
 * those meters to the whole limit holds this JVM to its share of what was left, with no rounding.
 */
final class FleetUse {
  private final Cell cell;
  private long knownAt;
  private long epoch;

  /** The permits taken without asking, and how many times over the meters count them. */
  private double untold;

  private int weight = 1;

  /** What the cell has used so far, it has used under a limit that was not shared. */
  FleetUse(Cell cell, boolean used) {
    this.cell = cell;
    this.untold = used ? Double.POSITIVE_INFINITY : 0;
  }

  static long times(long permits, int instances) {
    return Math.min(permits, Limit.MAX_COST / instances) * instances;
  }

  void learn(Answer answer, long storeEpoch, long now) {
    List<Limit> limits = cell.terms.limits;
    for (int i = 0; i < limits.size(); i++) {
      Meter meter = limits.get(i).newMeter();
      meter.inherit(now, now, answer.used[i]);
      meter.inheritWarmth(now, answer.warmth);
      cell.meters[i] = meter;
    }
    knownAt = answer.at;
    epoch = storeEpoch;
  }

  /**
   * Returns the least that a call waits behind those permits, whenever the known ones were taken.
   */
  long leastWait(long now, long ahead, long cost) {
    long longest = 0;
    for (int i = 0; i < cell.meters.length; i++) {
      Limit limit = cell.terms.limits.get(i);
      long doubt = limit instanceof SlidingWindow ? limit.rate().periodNanos() : 0;
      longest = Math.max(longest, cell.meters[i].waitFor(now, ahead, cost) - doubt);
    }
    return longest;
  }

  void takeUnasked(Claim claim, long now, int instances) {
    claim.weight = instances;
    weight = instances;
    untold += (double) claim.cost;
    cell.take(now, times(claim.cost, instances), claim.waited);
  }

  void refundUnasked(Claim claim) {
    if (untold > 0) {
      untold = Math.max(0, untold - (double) claim.cost);
      cell.refund(claim.chargedAt, times(claim.cost, claim.weight));
    }
  }

  /** Returns whether the store may lack something that this cell knows. */
  boolean isAheadOf(long storeEpoch) {
    return untold > 0 || (knownAt != 0 && epoch != storeEpoch);
  }

  /** Puts that into a query, once. */
  void tell(Query query, long storeEpoch, long now) {
    for (int i = 0; i < cell.meters.length; i++) {
      double[] inUse = {0};
      cell.meters[i].tellUse(now, (at, permits) -> inUse[0] += permits);
      query.untold[i] = Math.min(untold, inUse[0] / weight);
      query.known[i] = Math.max(0, inUse[0] - query.untold[i] * weight);
    }
    query.at = knownAt;
    untold = 0;
    epoch = storeEpoch;
  }
}
