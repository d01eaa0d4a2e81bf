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
  private static final long NO_EPOCH = -1;

  private final Cell cell;
  private long knownAt;
  private long learntAt;
  private long epoch;

  /** The permits taken without asking, and how many times over the meters count them. */
  private double untold;

  private int weight = 1;

  /** The permits in the meters that only stand for the calls of other JVMs. */
  private double assumed;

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
    Meter[] meters = new Meter[limits.size()];
    for (int i = 0; i < limits.size(); i++) {
      Meter meter = limits.get(i).newMeter();
      meter.inherit(now, now, answer.used[i]);
      meter.inheritWarmth(now, answer.warmth);
      meters[i] = meter;
    }
    cell.setMeters(meters);
    knownAt = answer.at;
    learntAt = now;
    assumed = 0;
    epoch = storeEpoch;
  }

  /**
   * Returns the least that a call waits behind those permits, whenever the known ones were taken.
   */
  long leastWait(long now, long ahead, long cost) {
    long longest = 0;
    for (int i = 0; i < cell.meterCount(); i++) {
      Limit limit = cell.terms.limits.get(i);
      long doubt = limit instanceof SlidingWindow ? limit.rate().periodNanos() : 0;
      longest = Math.max(longest, cell.meter(i).waitFor(now, ahead, cost) - doubt);
    }
    return longest;
  }

  void takeUnasked(Claim claim, long now, int instances) {
    claim.weight = instances;
    weight = instances;
    untold += (double) claim.cost;
    assumed += (double) claim.cost * (instances - 1);
    cell.take(now, times(claim.cost, instances), claim.waited);
  }

  void refundUnasked(Claim claim) {
    if (untold > 0) {
      untold = Math.max(0, untold - (double) claim.cost);
      assumed = Math.max(0, assumed - (double) claim.cost * (claim.weight - 1));
      cell.refund(claim.chargedAt, times(claim.cost, claim.weight));
    }
  }

  /** Gives back permits that the store has granted, and so are part of what it last said. */
  void refund(long permits) {
    if (permits > 0) {
      cell.refund(learntAt, permits);
    }
  }

  /** Returns whether a refusal would stand without what other JVMs are only assumed to use. */
  boolean isSpent(long now, SharedStore store) {
    boolean spent = store.instances() == 1;
    for (int i = 0; i < cell.meterCount(); i++) {
      spent |= inUse(i, now) - assumed + 1 > (double) cell.terms.limits.get(i).capacity();
    }
    return spent;
  }

  boolean isLostIn(long storeEpoch) {
    return knownAt != 0 && epoch != storeEpoch;
  }

  /** Returns whether the store may lack something that this cell knows. */
  boolean isAheadOf(long storeEpoch) {
    return untold > 0 || isLostIn(storeEpoch);
  }

  /** Puts that into a query, once. What a store that has lost nothing lacks, has been reset. */
  Query tell(Query query, long storeEpoch, long now) {
    if (isAheadOf(storeEpoch)) {
      for (int i = 0; i < cell.meterCount(); i++) {
        double inUse = inUse(i, now);
        query.untold[i] = Math.min(untold, inUse / weight);
        query.known[i] = isLostIn(storeEpoch) ? Math.max(0, inUse - query.untold[i] * weight) : 0;
      }
      query.at = knownAt;
      untold = 0;
      epoch = storeEpoch;
    }
    return query;
  }

  /** Keeps for another time what was in a query that got no answer. */
  void takeBack(Query query) {
    double most = 0;
    for (int i = 0; i < query.untold.length; i++) {
      most = Math.max(most, query.untold[i]);
      epoch = query.known[i] > 0 ? NO_EPOCH : epoch;
    }
    untold += most;
  }

  private double inUse(int limit, long now) {
    double[] sum = {0};
    cell.meter(limit).tellUse(now, (at, permits) -> sum[0] += permits);
    return sum[0];
  }
}
