package dev.ratelimit.gate;

import dev.ratelimit.limit.Limit;
import dev.ratelimit.limit.Meter;
import dev.ratelimit.limit.Succession;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one key has used of one rule, and who waits for it. Hold the lock for all but closure. */
final class Cell extends SpinLock {
  /** How much is lost by forgetting a cell, from least to most. */
  enum Worth {
    IDLE,
    LIGHT,
    HEAVY,
    FULL,
    REFUSED,
    BUSY
  }

  final String key;
  Terms terms;

  /** The limits of the meters. Under a limit of 0 they are the last before it, to be carried on. */
  private List<Limit> metered = Collections.emptyList();

  Meter[] meters = {};
  private Policy[] policies = Policy.NONE;

  /** The calls whose outcome is not known yet. */
  int unsettled;

  private boolean refusedSinceTake;

  /** A refusal that is known to stand for a while, so that repeating it needs no lock. */
  volatile @Nullable Closure closure;

  /** Whether the table has forgotten this cell. Whoever finds it so must ask the table again. */
  boolean retired;

  int inProgress;

  /** The calls that count against this key's share of {@code max-waiting}. */
  int waiting;

  /** Answers for the meters, if JVMs share the key. */
  @Nullable Share share;

  @Nullable Line line;
  @Nullable Rehearsal rehearsal;

  Cell(String key, Terms terms) {
    this.key = key;
    this.terms = terms;
    reset();
  }

  /** Puts the cell under new terms, and keeps what its key has used. */
  void renew(Terms next, long now) {
    if (!next.shut) {
      meters = Succession.carry(metered, meters, next.limits, now);
      metered = next.limits;
    }
    boolean wasLocal = !terms.rule.policies().shared;
    terms = next;
    if (next.sharing == null) {
      share = null;
    } else {
      share = share == null ? new Share(this, next.sharing, wasLocal) : share.renewed(next.sharing);
    }
    Policy[] had = policies;
    policies = Policy.under(next, share, had);
    Policy.handOver(this, had, policies, now);
    reopen();
  }

  /**
   * Forgets what the key has used, and lifts bars. Calls in progress stay counted, since they will
   * end.
   */
  void reset() {
    metered = terms.shut ? Collections.emptyList() : terms.limits;
    meters = new Meter[metered.size()];
    for (int i = 0; i < meters.length; i++) {
      meters[i] = metered.get(i).newMeter();
    }
    share = terms.sharing == null ? null : new Share(this, terms.sharing, false);
    policies = Policy.under(terms, share, Policy.NONE);
    rehearsal = null;
    reopen();
    wakeFirst();
  }

  long waitFor(long now, long ahead, long cost) {
    return share == null ? meteredWait(now, ahead, cost) : share.waitFor(now, ahead, cost);
  }

  long meteredWait(long now, long ahead, long cost) {
    long longest = 0;
    for (Meter meter : meters) {
      longest = Math.max(longest, meter.waitFor(now, ahead, cost));
    }
    return longest;
  }

  /** Returns the index of the limit that makes a call wait longest. */
  int tightestLimit(long now, long ahead, long cost) {
    int tightest = 0;
    for (int i = 1; i < meters.length; i++) {
      if (meters[i].waitFor(now, ahead, cost) > meters[tightest].waitFor(now, ahead, cost)) {
        tightest = i;
      }
    }
    return share == null ? tightest : share.tightestLimit(now, cost, tightest);
  }

  void take(long now, long cost, boolean waited) {
    for (Meter meter : meters) {
      meter.take(now, cost, waited);
    }
    noteTake();
  }

  /** Takes from local meters if they have room. */
  boolean tryTake(long now, long cost) {
    if (meters.length == 1) {
      boolean free = meters[0].tryTake(now, cost);
      refusedSinceTake &= !free;
      return free;
    }
    boolean free = meteredWait(now, 0, cost) == 0;
    if (free) {
      take(now, cost, false);
    }
    return free;
  }

  void noteTake() {
    refusedSinceTake = false;
    reopen();
  }

  void refund(long takenAt, long cost) {
    for (Meter meter : meters) {
      meter.refund(takenAt, cost);
    }
    reopen();
    wakeFirst();
  }

  void refused(long now) {
    refusedSinceTake = true;
    for (Meter meter : meters) {
      meter.refused(now);
    }
  }

  int concurrency() {
    int most = terms.concurrency;
    for (Policy policy : policies) {
      most = Math.min(most, policy.concurrency());
    }
    return most;
  }

  void full(long now) {
    for (Policy policy : policies) {
      policy.full(this, now);
    }
  }

  /** Returns the first policy that lets no call go. */
  @Nullable Policy barredBy(long now) {
    for (Policy policy : policies) {
      if (policy.barsFor(this, now) > 0) {
        return policy;
      }
    }
    return null;
  }

  boolean mayBeRefunded() {
    boolean awaited = unsettled > 0 || (share != null && share.awaitsOutcomes());
    return awaited && terms.rule.policies().countWhen != null;
  }

  void started(long now) {
    for (Policy policy : policies) {
      policy.started(this, now);
    }
  }

  void ended(long startedAt, long now, Verdict verdict) {
    for (Policy policy : policies) {
      policy.ended(this, startedAt, now, verdict);
    }
  }

  void overLimit(long now) {
    for (Policy policy : policies) {
      policy.overLimit(this, now);
    }
  }

  void wakeFirst() {
    if (line != null) {
      line.first().wake();
    }
  }

  Worth worth(long now) {
    if (inProgress > 0 || waiting > 0 || unsettled > 0 || line != null) {
      return Worth.BUSY;
    }
    Worth most = worthOfMeters(now);
    for (Policy policy : policies) {
      Worth worth = policy.worth(this, now);
      most = worth.compareTo(most) > 0 ? worth : most;
    }
    return most;
  }

  private Worth worthOfMeters(long now) {
    boolean idle = true;
    double usage = 0;
    for (Meter meter : meters) {
      idle &= meter.idleFrom() <= now;
      usage = Math.max(usage, meter.usage(now));
    }
    if (idle) {
      return Worth.IDLE;
    }
    if (usage >= 1) {
      return refusedSinceTake ? Worth.REFUSED : Worth.FULL;
    }
    return usage >= 0.5 ? Worth.HEAVY : Worth.LIGHT;
  }

  /** Takes the lock, retires this cell if it is worth no more than that, and returns its worth. */
  Worth retireUpTo(Worth most, long now) {
    lock();
    try {
      Worth worth = worth(now);
      retired |= worth.compareTo(most) <= 0;
      return worth;
    } finally {
      unlock();
    }
  }

  void reopen() {
    if (closure != null) {
      closure = null;
    }
  }
}
