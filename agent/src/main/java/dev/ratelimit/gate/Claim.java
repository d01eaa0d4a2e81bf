package dev.ratelimit.gate;

import dev.ratelimit.rule.Rule;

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

  /** Whether the call has stood in this cell's line. */
  boolean waited;

  boolean isDryRun() {
    return limiter.dryRun;
  }

  /** Returns whether no amount of patience would get this claim through. */
  boolean isHopeless() {
    Terms terms = cell.terms;
    return cost > terms.capacity && (terms.shut || terms.rule.waiting().maxWait() == 0);
  }

  boolean isFull() {
    return cell.inProgress >= cell.terms.concurrency;
  }

  boolean isFree(long now) {
    return cell.line == null && !isHopeless() && !isFull() && cell.waitFor(now, 0, cost) == 0;
  }

  /** Hold the cell's lock. */
  void charge(long now) {
    cell.take(now, cost, waited);
    if (cell.terms.concurrency != Rule.UNLIMITED) {
      cell.inProgress++;
      limiter.tally().hold(1);
      holdsPermit = true;
    }
    charged = true;
    chargedAt = now;
    limiter.tally().admit(limiter.keyed, 1);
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
        limiter.tally().admit(limiter.keyed, -1);
      } finally {
        cell.unlock();
      }
    }
  }
}
