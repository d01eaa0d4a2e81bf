package dev.ratelimit.gate;

import dev.ratelimit.gate.Refusal.Reason;
import dev.ratelimit.limit.Limit;
import dev.ratelimit.limit.Rate;
import dev.ratelimit.rule.Rule;
import dev.ratelimit.rule.Waiting;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** How one claim of a waiting call stands with its cell. Hold the cell's lock. */
final class Place {
  private static final long MOST_GRACE = TimeUnit.MILLISECONDS.toNanos(100);

  final Claim claim;
  private final Waiter waiter;
  private boolean inLine;
  private long waited;
  private long waitedForConcurrency;

  // What the last look at the cell found.
  private boolean behindOthers;
  private boolean full;
  private long ahead;
  private long wait;

  Place(Claim claim, Waiter waiter) {
    this.claim = claim;
    this.waiter = waiter;
  }

  /** Looks at the cell again, and returns whether it holds the call back. */
  boolean blocks(long now, boolean newcomer) {
    Cell cell = claim.cell;
    Line line = cell.line;
    behindOthers = line != null && line.first().ticket() < waiter.ticket();
    ahead = line != null && newcomer ? line.owed() : 0;
    full = claim.isFull();
    wait = Math.max(cell.waitFor(now, 0, claim.cost), cell.waitFor(now, ahead, claim.cost));
    return (behindOthers || full || wait > 0 || claim.isHopeless()) && !claim.limiter.removed;
  }

  /** Returns the least that the call has yet to wait here. */
  long leastWait() {
    return wait;
  }

  /** A key's own concurrency comes first, so that its calls do not fill a shared rule's line. */
  boolean isSlowerThan(Place other) {
    boolean ownFull = full && claim.limiter.keyed;
    if (ownFull != (other.full && other.claim.limiter.keyed)) {
      return ownFull;
    }
    return wait > other.wait || (wait == other.wait && inLine && !other.inLine);
  }

  /** Returns why this rule will not have the call wait as long as it would have to. */
  @Nullable Reason objection() {
    if (claim.isHopeless()) {
      return terms().shut ? Reason.SHUT : Reason.TOO_LARGE;
    }
    long left = patienceLeft();
    return left <= 0 || wait > left ? Reason.LIMIT : null;
  }

  /** Returns how long to sleep if nobody wakes the call. */
  long pause() {
    if (!behindOthers && !full) {
      return wait;
    }
    long forConcurrency = terms().rule.waiting().maxWaitForConcurrency();
    // The rule may fill up meanwhile, which starts a clock that can be shorter.
    return full || forConcurrency == 0 ? patienceLeft() : Math.min(patienceLeft(), forConcurrency);
  }

  /**
   * A call that was told its wait would fit gets a little grace, so that the oversleep of those
   * before it does not have it refused at the last moment.
   */
  private long patienceLeft() {
    Waiting settings = terms().rule.waiting();
    long most = settings.maxWait();
    long left = most == Rule.FOREVER ? most : most - waited;
    if (full) {
      return Math.min(left, settings.maxWaitForConcurrency() - waitedForConcurrency);
    }
    return claim.waited && most != Rule.FOREVER ? left + Math.min(most / 20, MOST_GRACE) : left;
  }

  void spend(long nanos) {
    waited += nanos;
    if (full) {
      waitedForConcurrency += nanos;
    }
  }

  /**
   * Returns whether the call keeps its turn here while it waits for another rule. If it never did,
   * two busy rules could send it back and forth for ever; if it always did, one key's wait would
   * hold up a shared limit. So it does when that wastes at most one permit, or only its own key's.
   */
  boolean keepsTurnDuring(Place other) {
    Limiter limiter = claim.limiter;
    return (other.full || terms().limits.isEmpty())
        ? limiter.keyed && !other.claim.limiter.keyed
        : other.wait <= terms().interval;
  }

  void join() {
    if (!inLine) {
      Line.join(claim.cell, waiter, claim.cost);
      inLine = true;
      claim.waited = true;
    }
  }

  void leave() {
    if (inLine) {
      inLine = false;
      Line.leave(claim.cell, waiter, claim.cost);
    }
  }

  void countDelay() {
    if (claim.waited) {
      claim.limiter.tally().delay(waited);
    }
  }

  /** Tells the cell of a refusal, and lets it repeat that by itself where it is sure to stand. */
  void noteRefusal(long now) {
    Cell cell = claim.cell;
    cell.refused(now);
    Rate rate = rate(now);
    boolean neverWaits = terms().rule.waiting().maxWait() == 0;
    if (neverWaits && rate != null && wait > 0 && claim.cost == 1) {
      cell.closure = new Closure(terms(), rate, now + wait);
    }
  }

  /** Returns the limit that holds the call back, or null if concurrency does. */
  @Nullable Rate rate(long now) {
    List<Limit> limits = terms().limits;
    if (claim.isHopeless()) {
      for (Limit limit : limits) {
        if (limit.capacity() == terms().capacity) {
          return limit.rate();
        }
      }
    }
    return limits.isEmpty() || (full && wait == 0)
        ? null
        : limits.get(claim.cell.tightestLimit(now, ahead, claim.cost)).rate();
  }

  Terms terms() {
    return claim.cell.terms;
  }
}
