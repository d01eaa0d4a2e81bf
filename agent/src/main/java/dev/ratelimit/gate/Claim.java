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

  /** Whether the rule was removed, or its hours ended, while the call waited. */
  boolean lifted;

  boolean isDryRun() {
    return limiter.dryRun;
  }

  /** Returns whether no amount of patience would get this claim through. */
  boolean isHopeless() {
    Terms terms = cell.terms;
    return cost > terms.capacity && (terms.shut || terms.rule.waiting().maxWait() == 0);
  }

  boolean isFull() {
    return cell.inProgress >= cell.concurrency();
  }

  boolean isFree(long now) {
    return cell.line == null
        && !isHopeless()
        && !isFull()
        && cell.barredBy(now) == null
        && cell.waitFor(now, 0, cost) == 0;
  }

  /** Hold the cell's lock. */
  void charge(long now) {
    Terms terms = cell.terms;
    cell.take(now, cost, waited);
    if (terms.concurrency != Rule.UNLIMITED) {
      cell.inProgress++;
      limiter.tally().hold(1);
      holdsPermit = true;
    }
    if (terms.needOutcome) {
      cell.started(now);
      awaitsOutcome = terms;
    }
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
      awaitsOutcome = null;
      if (verdict != null && !verdict.counts && charged) {
        cell.refund(chargedAt, cost);
      }
      cell.ended(chargedAt, verdict == null ? chargedAt : clock.now(), verdict);
    } finally {
      cell.unlock();
    }
  }

  void release() {
    if (holdsPermit) {
      cell.lock();
      try {
        holdsPermit = false;
        cell.inProgress--;
        limiter.tally().hold(-1);
        cell.wakeFirst();
      } finally {
        cell.unlock();
      }
    }
  }

  void refund() {
    if (charged) {
      cell.lock();
      try {
        charged = false;
        cell.refund(chargedAt, cost);
        limiter.countAdmitted(-1);
      } finally {
        cell.unlock();
      }
    }
  }
}
