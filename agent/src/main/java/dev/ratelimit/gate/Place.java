package dev.ratelimit.gate;

import dev.ratelimit.gate.Refusal.Reason;
import dev.ratelimit.limit.Limit;
import dev.ratelimit.limit.Rate;
import dev.ratelimit.rule.Hours;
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
  private final Clock clock;
  private boolean inLine;
  private boolean lostTurn;
  private long waited;
  private long waitedForConcurrency;

  // What the last look at the cell found.
  private boolean behindOthers;
  private boolean full;
  private long ahead;
  private long limitWait;
  private @Nullable Policy bar;
  private long barWait;
  private long onFor;

  /** Whether calls in progress may yet give their permits back, so that the wait is unknown. */
  private boolean hopeful;

  Place(Claim claim, Waiter waiter, Clock clock) {
    this.claim = claim;
    this.waiter = waiter;
    this.clock = clock;
  }

  /** Looks at the cell again, and returns whether it holds the call back. */
  boolean blocks(long now, boolean newcomer) {
    Cell cell = claim.cell;
    if (cell.share() != null) {
      cell.share().look();
    }
    // A call that has its shared permits had its turn when it asked for them.
    Line line = claim.reserved ? null : cell.extras.line;
    Hours hours = terms().rule.policies().during;
    onFor = hours == null ? Rule.FOREVER : hours.onFor(clock.wallMillis());
    claim.lifted = claim.limiter.removed || onFor == 0;
    behindOthers = line != null && line.first().ticket() < waiter.ticket();
    // Under count-when, those ahead may turn out to cost nothing.
    boolean allCount = terms().rule.policies().countWhen == null;
    ahead = line != null && newcomer && allCount ? line.owed() : 0;
    if (claim.isFull()) {
      cell.full(now);
    }
    full = claim.isFull();
    limitWait =
        claim.reserved
            ? 0
            : Math.max(cell.waitFor(now, 0, claim.cost), cell.waitFor(now, ahead, claim.cost));
    hopeful = limitWait > 0 && cell.mayBeRefunded();
    bar = cell.barredBy(now);
    barWait = bar == null ? 0 : bar.barsFor(cell, now);
    return !claim.lifted
        && (behindOthers || full || limitWait > 0 || bar != null || claim.isHopeless());
  }

  /** Returns the least that the call has yet to wait here. */
  long leastWait() {
    return Math.min(Math.max(hopeful ? 0 : limitWait, barWait), onFor);
  }

  /** Returns how much longer the rule's hours last. */
  long onFor() {
    return onFor;
  }

  /** A key's own rule comes first, so that its calls do not fill a shared rule's line. */
  boolean isSlowerThan(Place other) {
    if (waitsForOwnKey() != other.waitsForOwnKey()) {
      return waitsForOwnKey();
    }
    long longer = leastWait() - other.leastWait();
    return longer > 0 || (longer == 0 && inLine && !other.inLine);
  }

  private boolean waitsForOwnKey() {
    return claim.limiter.keyed && (behindOthers || dependsOnOthers());
  }

  private boolean dependsOnOthers() {
    return full || hopeful;
  }

  /** Returns why this rule will not have the call wait as long as it would have to. */
  @Nullable Reason objection() {
    if (claim.isHopeless()) {
      return terms().shut ? Reason.SHUT : Reason.TOO_LARGE;
    }
    Reason reason = bar == null ? Reason.LIMIT : bar.reason();
    long left = patienceLeft();
    return !reason.canBeWaitedOut() || left <= 0 || leastWait() > left ? reason : null;
  }

  /** Returns how long to sleep if nobody wakes the call. */
  long pause(long now) {
    long pause = Math.min(patienceLeft(), onFor);
    if (!behindOthers && !full) {
      long recheck =
          claim.cell.share() == null ? pause : Math.min(pause, claim.cell.share().recheck(now));
      return Math.min(recheck, Math.max(limitWait, barWait));
    }
    long forConcurrency = terms().rule.waiting().maxWaitForConcurrency();
    // The rule may fill up meanwhile, which starts a clock that can be shorter.
    return full || forConcurrency == 0 ? pause : Math.min(pause, forConcurrency);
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
    boolean grace = claim.waited && !hopeful && most != Rule.FOREVER;
    return grace ? left + Math.min(most / 20, MOST_GRACE) : left;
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
   * hold up a shared limit. So it does when that wastes at most one permit, or only its own key's,
   * or when it has lost its turn here before and now waits, it cannot tell how long, for an equal.
   */
  boolean keepsTurnDuring(Place other) {
    boolean keyed = claim.limiter.keyed;
    if (other.waitsForOwnKey() || other.dependsOnOthers() || terms().limits.isEmpty()) {
      return keyed == other.claim.limiter.keyed ? lostTurn : keyed;
    }
    return other.leastWait() <= terms().interval;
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
      lostTurn = true;
      Line.leave(claim.cell, waiter, claim.cost);
    }
  }

  void countDelay() {
    if (claim.waited) {
      claim.limiter.tally.delay(waited);
    }
  }

  /** Tells the cell of a refusal, and lets it repeat that by itself where it is sure to stand. */
  void noteRefusal(long now) {
    Cell cell = claim.cell;
    cell.refused(now);
    if (limitWait > 0 && !hopeful && objection() == Reason.LIMIT) {
      cell.overLimit(now);
      blocks(now, ahead > 0);
    }
    Reason reason = objection();
    boolean stands =
        reason == Reason.BLOCKED
            || (reason == Reason.LIMIT && terms().rule.waiting().maxWait() == 0 && !hopeful);
    if (reason != null && stands && leastWait() > 0 && claim.cost == 1) {
      long until = now + (reason == Reason.BLOCKED ? Math.min(barWait, onFor) : leastWait());
      until = cell.share() == null ? until : Math.min(until, cell.share().sureUntil(now));
      cell.closure = new Closure(refusal(reason, now, leastWait()), now, until);
    }
  }

  Refusal refusal(Reason reason, long now, long retryAfter) {
    boolean blocked = reason == Reason.LIMIT && objection() == Reason.BLOCKED;
    return new Refusal(
        terms().rule,
        blocked ? Reason.BLOCKED : reason,
        rate(now),
        claim.cell.concurrency(),
        retryAfter);
  }

  /** Returns the limit that holds the call back, or null if none does. */
  private @Nullable Rate rate(long now) {
    List<Limit> limits = terms().limits;
    if (claim.isHopeless()) {
      for (Limit limit : limits) {
        if (limit.capacity() == terms().capacity) {
          return limit.rate();
        }
      }
    }
    return limits.isEmpty() || (full && limitWait == 0 && bar == null)
        ? null
        : limits.get(claim.cell.tightestLimit(now, ahead, claim.cost)).rate();
  }

  private Terms terms() {
    return claim.cell.terms;
  }
}
