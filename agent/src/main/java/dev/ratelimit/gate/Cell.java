package dev.ratelimit.gate;

import dev.ratelimit.limit.Limit;
import dev.ratelimit.limit.Meter;
import dev.ratelimit.limit.Succession;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one key has used of one rule, and who waits for it. Hold the lock for all but closure. */
final class Cell extends Meters {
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

  /** These two belong to the {@link CellMap}. */
  final int hash;

  volatile @Nullable Cell next;

  private boolean refusedSinceTake;

  /** A refusal that is known to stand for a while, so that repeating it needs no lock. */
  volatile @Nullable Closure closure;

  /** Whether the table has forgotten this cell. Whoever finds it so must ask the table again. */
  boolean retired;

  /** Whether the key has called since the {@link Hand} came by. A hint, so it needs no lock. */
  boolean recent;

  Cell(String key, Terms terms) {
    this.key = key;
    this.hash = CellMap.hashOf(key);
    this.terms = terms;
    reset();
  }

  @Nullable Share share() {
    return extras.share;
  }

  /** Puts the cell under new terms, and keeps what its key has used. */
  void renew(Terms next, long now) {
    List<Limit> metered = metered();
    if (next.shut) {
      ownExtras().limitsBeforeShut = metered;
    } else {
      setMeters(Succession.carry(metered, meters(), next.limits, now));
    }
    boolean wasLocal = !terms.rule.policies().shared;
    terms = next;
    Share share = share();
    if (next.sharing == null) {
      share = null;
    } else {
      share = share == null ? new Share(this, next.sharing, wasLocal) : share.renewed(next.sharing);
    }
    Policy[] had = extras.policies;
    setPolicies(share, had);
    Policy.handOver(this, had, extras.policies, now);
    reopen();
  }

  /**
   * Forgets what the key has used, and lifts bars. Calls in progress stay counted, since they will
   * end.
   */
  void reset() {
    if (extras != Extras.NONE) {
      extras.limitsBeforeShut = null;
      extras.rehearsal = null;
    }
    List<Limit> metered = metered();
    Meter[] fresh = new Meter[metered.size()];
    for (int i = 0; i < fresh.length; i++) {
      fresh[i] = metered.get(i).newMeter();
    }
    setMeters(fresh);
    setPolicies(terms.sharing == null ? null : new Share(this, terms.sharing, false), Policy.NONE);
    reopen();
    wakeFirst();
  }

  /** Returns the limits of the meters. */
  private List<Limit> metered() {
    if (!terms.shut) {
      return terms.limits;
    }
    return extras.limitsBeforeShut == null ? Collections.emptyList() : extras.limitsBeforeShut;
  }

  private void setPolicies(@Nullable Share share, Policy[] had) {
    Policy[] policies = Policy.under(terms, share, had);
    if (policies != extras.policies) {
      ownExtras().policies = policies;
      extras.share = share;
    }
  }

  long waitFor(long now, long ahead, long cost) {
    Share share = share();
    return share == null ? meteredWait(now, ahead, cost) : share.waitFor(now, ahead, cost);
  }

  /** Returns the index of the limit that makes a call wait longest. */
  int tightestLimit(long now, long ahead, long cost) {
    int tightest = tightestMeter(now, ahead, cost);
    Share share = share();
    return share == null ? tightest : share.tightestLimit(now, cost, tightest);
  }

  void take(long now, long cost, boolean waited) {
    takeFromAll(now, cost, waited);
    noteTake();
  }

  /** Takes from local meters if they have room and nobody waits for them. */
  boolean tryTake(long now, long cost) {
    boolean free = extras.line == null && tryTakeFromAll(now, cost);
    if (free) {
      noteTake();
    }
    return free;
  }

  void noteTake() {
    refusedSinceTake = false;
    reopen();
  }

  void refund(long takenAt, long cost) {
    for (int i = 0; i < meterCount(); i++) {
      meter(i).refund(takenAt, cost);
    }
    reopen();
    wakeFirst();
  }

  void refused(long now) {
    refusedSinceTake = true;
    for (int i = 0; i < meterCount(); i++) {
      meter(i).refused(now);
    }
  }

  int concurrency() {
    int most = terms.concurrency;
    for (Policy policy : extras.policies) {
      most = Math.min(most, policy.concurrency());
    }
    return most;
  }

  void full(long now) {
    for (Policy policy : extras.policies) {
      policy.full(this, now);
    }
  }

  /** Returns the first policy that lets no call go. */
  @Nullable Policy barredBy(long now) {
    for (Policy policy : extras.policies) {
      if (policy.barsFor(this, now) > 0) {
        return policy;
      }
    }
    return null;
  }

  boolean mayBeRefunded() {
    Share share = share();
    boolean awaited = extras.unsettled > 0 || (share != null && share.awaitsOutcomes());
    return awaited && terms.rule.policies().countWhen != null;
  }

  void started(long now) {
    for (Policy policy : extras.policies) {
      policy.started(this, now);
    }
  }

  void ended(long startedAt, long now, Verdict verdict) {
    for (Policy policy : extras.policies) {
      policy.ended(this, startedAt, now, verdict);
    }
  }

  void overLimit(long now) {
    for (Policy policy : extras.policies) {
      policy.overLimit(this, now);
    }
  }

  void wakeFirst() {
    if (extras.line != null) {
      extras.line.first().wake();
    }
  }

  Worth worth(long now) {
    if (extras.hasCalls()) {
      return Worth.BUSY;
    }
    Worth most = worthOfMeters(now);
    for (Policy policy : extras.policies) {
      Worth worth = policy.worth(this, now);
      most = worth.compareTo(most) > 0 ? worth : most;
    }
    return most;
  }

  private Worth worthOfMeters(long now) {
    if (areIdle(now)) {
      return Worth.IDLE;
    }
    double usage = usage(now);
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
