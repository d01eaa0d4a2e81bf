package dev.ratelimit.gate;

import dev.ratelimit.rule.Outcome;
import dev.ratelimit.rule.Rule;
import org.jspecify.annotations.Nullable;

/** What one call asks of one rule, for one key. It is reused from call to call. */
@SuppressWarnings("NullAway.Init") // Admission fills a claim before it counts it.
final class Claim {
  Limiter limiter;
  String key;
  long cost;
  Cell cell;

  /** Whether the call has been charged, and when. */
  boolean charged;

  long chargedAt;
  boolean holdsPermit;

  /** The terms under which the call went, until its outcome is known, if they need that. */
  @Nullable Terms awaitsOutcome;

  /** Whether the call has stood in this cell's line. */
  boolean waited;

  /** What a dry run would have done with the call, and after what wait. */
  Passage.Fate rehearsedFate;

  long rehearsedWait;

  /** Whether the rule was removed, or its hours ended, while the call waited. */
  boolean lifted;

  /** Whether the call has its shared permits, and has yet to go or give them back. */
  boolean reserved;

  /** The {@link Answer#at} of its shared permits, or 0 if the store has granted none. */
  long sharedAt;

  /** How many times over its cost was charged while the store was down, or 0. */
  int weight;

  /** Whether the store awaits the call's outcome. */
  boolean awaitedByStore;

  void reserve(long takenAt, boolean awaited) {
    reserved = true;
    sharedAt = takenAt;
    weight = 0;
    awaitedByStore = awaited;
  }

  /** Gives back the shared permits of a call that does not go now. Hold the cell's lock. */
  void unreserve() {
    if (reserved && cell.share() != null) {
      cell.share().refund(this);
    }
    reserved = false;
  }

  boolean isDryRun() {
    return limiter.dryRun;
  }

  /** Returns whether no amount of patience would get this claim through. */
  boolean isHopeless() {
    Terms terms = cell.terms;
    return cost > terms.capacity && (terms.shut || terms.rule.waiting().maxWait() == 0);
  }

  boolean isFull() {
    return cell.extras.inProgress >= cell.concurrency();
  }

  boolean isFree(long now) {
    if (cell.share() != null && cell.share().look().mustAsk(now, cost)) {
      return false;
    }
    return cell.extras.line == null
        && !isHopeless()
        && !isFull()
        && cell.barredBy(now) == null
        && cell.waitFor(now, 0, cost) == 0;
  }

  /** Returns whether local limits alone decide, and are not asked for more than they hold. */
  boolean isPlain() {
    return cell.terms.onlyLimits && cost <= cell.terms.capacity;
  }

  /** Charges a plain claim if it is free, in one look at the meters. Hold the cell's lock. */
  boolean tryCharge(long now) {
    if (!cell.tryTake(now, cost)) {
      return false;
    }
    sharedAt = 0;
    weight = 0;
    noteCharged(now);
    return true;
  }

  /** Hold the cell's lock. */
  void charge(long now) {
    Terms terms = cell.terms;
    if (cell.share() == null) {
      cell.take(now, cost, waited);
      sharedAt = 0;
      weight = 0;
    } else {
      cell.share().charge(this, now);
    }
    if (terms.concurrency != Rule.UNLIMITED) {
      limiter.tally.hold(1);
      cell.ownExtras().inProgress++;
      holdsPermit = true;
    }
    if (terms.needOutcome) {
      cell.ownExtras().unsettled++;
      awaitsOutcome = terms;
      cell.started(now);
    }
    noteCharged(now);
  }

  private void noteCharged(long now) {
    charged = true;
    chargedAt = now;
    limiter.countAdmitted(1);
  }

  /**
   * Tells the rule how the call ended. Where that is unknown, the call counts and teaches nothing.
   */
  void report(@Nullable Outcome outcome, Clock clock) {
    Terms terms = awaitsOutcome;
    if (terms == null) {
      return;
    }
    Verdict verdict =
        outcome == null ? null : new Verdict(outcome, terms.rule.policies().countWhen);
    cell.lock();
    try {
      if (awaitsOutcome != null) {
        awaitsOutcome = null;
        cell.extras.unsettled--;
        settle(verdict, clock);
      }
    } finally {
      cell.held = 0;
    }
  }

  private void settle(@Nullable Verdict verdict, Clock clock) {
    if (verdict != null && charged) {
      if (!verdict.counts) {
        giveBack();
      }
      cell.ended(chargedAt, clock.now(), verdict);
    }
    if (cell.share() != null) {
      cell.share().settle(this);
    }
    cell.wakeFirst();
  }

  private void giveBack() {
    if (cell.share() == null) {
      cell.refund(chargedAt, cost);
    } else {
      cell.share().refund(this);
    }
  }

  void release() {
    if (!holdsPermit) {
      return;
    }
    cell.lock();
    try {
      if (holdsPermit) {
        // The flag goes last, so that after a stack overflow all of this can be done again.
        cell.wakeFirst();
        limiter.tally.hold(-1);
        cell.extras.inProgress--;
        holdsPermit = false;
      }
    } finally {
      cell.held = 0;
    }
  }

  void refund() {
    cell.lock();
    try {
      if (charged) {
        charged = false;
        giveBack();
        limiter.countAdmitted(-1);
      }
    } finally {
      cell.held = 0;
    }
  }
}
