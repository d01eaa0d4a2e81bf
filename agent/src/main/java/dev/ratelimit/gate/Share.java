package dev.ratelimit.gate;

import dev.ratelimit.gate.Cell.Worth;
import dev.ratelimit.gate.Query.Action;
import dev.ratelimit.gate.Refusal.Reason;
import dev.ratelimit.limit.Limit;
import dev.ratelimit.rule.Policies;
import dev.ratelimit.rule.RedisSettings.OnFailure;
import java.util.concurrent.TimeUnit;

/**
 * What this JVM knows and holds of a key whose limits and block are in the shared store. It answers
 * for the cell's meters, and takes the place of {@link BlockPolicy}. Hold the cell's lock.
 */
final class Share extends Policy {
  /** How long a refusal is believed, as a reset in another JVM may have ended it. */
  static final long RECHECK = TimeUnit.SECONDS.toNanos(1);

  /** The same under {@code count-when}, where refunds are routine. */
  private static final long RECHECK_FOR_REFUNDS = RECHECK / 10;

  Sharing sharing;
  private final Cell cell;
  private final FleetUse use;
  private final SharedBlock block;
  private final Stock stock = new Stock();
  private boolean up;

  // The last refusal, which holds for its cost and any higher.
  private long refusedCost = Long.MAX_VALUE;
  private long retryAt;
  private int tightest;
  private long believedUntil;
  private boolean outcomesAwaited;
  private Reason barReason = Reason.BLOCKED;

  Share(Cell cell, Sharing sharing, boolean used) {
    this.cell = cell;
    this.sharing = sharing;
    this.use = new FleetUse(cell, used);
    this.block = new SharedBlock(cell);
  }

  SharedStore store() {
    return sharing.store;
  }

  /** Begins a decision, all of which goes by how the store is now. */
  Share look() {
    up = store().isUp();
    return this;
  }

  boolean isUp() {
    return up;
  }

  /** Goes on under the cell's new terms, to which no old refusal applies. */
  Share renewed(Sharing next) {
    sharing = next;
    refusedCost = Long.MAX_VALUE;
    believedUntil = 0;
    return this;
  }

  /** Returns how long a call must wait as far as is known here. With 0, it may have to ask. */
  long waitFor(long now, long ahead, long cost) {
    if (ahead == 0 && stock.covers(now, cost)) {
      return 0;
    }
    long known = cost >= refusedCost && believes(now) ? Math.max(0, retryAt - now) : 0;
    if (up) {
      return ahead == 0 ? known : Math.max(known, use.leastWait(now, ahead, cost));
    }
    if (store().onFailure() != OnFailure.LOCAL) {
      return 0;
    }
    int all = store().instances();
    return Math.max(
        known, cell.meteredWait(now, FleetUse.times(ahead, all), FleetUse.times(cost, all)));
  }

  /** Returns the index of the limit that the store has named, or else that of the meters. */
  int tightestLimit(long now, long cost, int byMeters) {
    return cost >= refusedCost && retryAt > now ? tightest : byMeters;
  }

  /** Returns until when a refusal may be repeated without another look. */
  long sureUntil(long now) {
    return up ? believedUntil : now + RECHECK_FOR_REFUNDS;
  }

  boolean mustAsk(long now, long cost) {
    return !stock.covers(now, cost) && up;
  }

  /** Sets the claim's permits aside if the stock has them, and returns whether it has its own. */
  boolean reserve(Claim claim, long now) {
    if (!claim.reserved && stock.covers(now, claim.cost)) {
      stock.permits -= claim.cost;
      claim.reserve(stock.takenAt, false);
    }
    return claim.reserved;
  }

  Query take(Claim claim, long now) {
    Policies policies = cell.terms.rule.policies();
    if (isAhead(now)) {
      report(now, () -> {});
    }
    Query query = query(Action.TAKE, claim.cost);
    query.waited = claim.waited;
    query.awaited = policies.countWhen != null;
    // The store would not await the calls of a batch, and a block must wait for them all.
    boolean singly = query.awaited && policies.blockFor > 0;
    query.extra = singly ? 0 : Math.min(stock.order(now, store().timeout()), Limit.MAX_COST);
    return query;
  }

  /** Returns whether the store may lack something that is known here. */
  boolean isAhead(long now) {
    return use.isAheadOf(store().epoch()) || block.isUntold(now);
  }

  /** Tells the store of that. It is sent under the lock, so that no call gets there before it. */
  void report(long now, Runnable whenDone) {
    long epoch = store().epoch();
    if (block.isUntold(now) || (use.isLostIn(epoch) && isBlocked(now))) {
      block.tell(sharing, now);
    }
    Query report = use.tell(query(Action.TAKE, 0), epoch, now);
    sharing.report(report, whenDone, () -> cell.locked(() -> use.takeBack(report)));
  }

  void learn(Claim claim, Query query, Answer answer, long now) {
    if (query.extra > 0) {
      stock.orderAnswered();
    }
    if (answer.granted > 0) {
      claim.reserve(answer.at, query.awaited);
    }
    if (answer.granted > claim.cost) {
      returnStock();
      stock.fill(now, answer.at, answer.granted - claim.cost);
      sharing.afterShelfLife(() -> cell.locked(this::returnStaleStock));
      cell.wakeFirst();
    }
    boolean sameLimits = query.limits.equals(cell.terms.limits);
    if (sameLimits) {
      use.learn(answer, store().epoch(), now);
    }
    refusedCost = answer.wait > 0 && sameLimits ? claim.cost : Long.MAX_VALUE;
    retryAt = now + Math.max(answer.wait, stock.gathering(cell.terms.limits));
    tightest = answer.tightest;
    block.learn(now, answer.blockedFor);
    outcomesAwaited = answer.awaited;
    believedUntil = now + recheck(now);
    cell.reopen();
  }

  /** Charges a call that has its permits, or that goes while the store is down. */
  void charge(Claim claim, long now) {
    stock.count(claim.cost);
    if (reserve(claim, now)) {
      claim.reserved = false;
      cell.noteTake();
      return;
    }
    claim.sharedAt = 0;
    claim.weight = 0;
    if (store().onFailure() == OnFailure.LOCAL) {
      use.takeUnasked(claim, now, store().instances());
    } else if (cell.meteredWait(now, 0, claim.cost) == 0) {
      use.takeUnasked(claim, now, 1);
    }
  }

  void refund(Claim claim) {
    if (claim.weight > 0) {
      use.refundUnasked(claim);
    } else if (claim.sharedAt == stock.takenAt && !stock.isStale(sharing.clock.now())) {
      stock.permits += claim.cost;
      settle(claim);
    } else if (claim.sharedAt != 0) {
      giveBack(claim.sharedAt, claim.cost, claim.awaitedByStore);
      claim.awaitedByStore = false;
    }
    cell.reopen();
    cell.wakeFirst();
  }

  /** Tells the store that a call's outcome is no longer awaited. */
  void settle(Claim claim) {
    if (claim.awaitedByStore && claim.sharedAt != 0) {
      claim.awaitedByStore = false;
      giveBack(claim.sharedAt, 0, true);
    }
  }

  private void returnStaleStock() {
    if (stock.isStale(sharing.clock.now())) {
      returnStock();
    }
  }

  private void returnStock() {
    if (stock.permits > 0) {
      giveBack(stock.takenAt, stock.permits, false);
      stock.permits = 0;
    }
  }

  private void giveBack(long takenAt, long permits, boolean awaited) {
    if (cell.share() == this) {
      Query refund = query(Action.REFUND, permits);
      refund.at = takenAt;
      refund.awaited = awaited;
      sharing.refund(refund);
      use.refund(permits);
      refusedCost = Long.MAX_VALUE;
      cell.reopen();
    }
  }

  @Override
  long barsFor(Cell own, long now) {
    if (store().onFailure() == OnFailure.REJECT && !up) {
      barReason = Reason.STORE_DOWN;
      return RECHECK;
    }
    barReason = Reason.BLOCKED;
    return believes(now) ? block.left(now) : 0;
  }

  @Override
  Reason reason() {
    return barReason;
  }

  @Override
  void overLimit(Cell own, long now) {
    long blockFor = cell.terms.rule.policies().blockFor;
    if (blockFor > 0 && !isBlocked(now) && (up ? !outcomesAwaited : use.isSpent(now, store()))) {
      block(cell, now, blockFor);
    }
  }

  @Override
  long blockedFor(Cell own, long now) {
    return block.left(now);
  }

  @Override
  void block(Cell own, long now, long left) {
    block.learn(now, left);
    block.tell(sharing, now);
    believedUntil = now + RECHECK;
  }

  @Override
  Worth worth(Cell own, long now) {
    return isBlocked(now) ? Worth.REFUSED : Worth.IDLE;
  }

  /** Returns whether the key was blocked when last heard of, until after now. */
  boolean isBlocked(long now) {
    return block.left(now) > 0;
  }

  /** Returns whether a call in some JVM may yet give its permits back. */
  boolean awaitsOutcomes() {
    return up && outcomesAwaited;
  }

  private boolean believes(long now) {
    return up ? now < believedUntil : store().onFailure() == OnFailure.LOCAL;
  }

  long recheck(long now) {
    boolean refunds = cell.terms.rule.policies().countWhen != null && !isBlocked(now);
    return refunds ? RECHECK_FOR_REFUNDS : RECHECK;
  }

  private Query query(Action action, long amount) {
    return new Query(action, cell.terms.rule, cell.key, cell.terms.limits, amount);
  }
}
