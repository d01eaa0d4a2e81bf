package dev.ratelimit.gate;

import dev.ratelimit.gate.Cell.Worth;
import dev.ratelimit.gate.Query.Action;
import dev.ratelimit.gate.Refusal.Reason;
import dev.ratelimit.limit.LeakyBucket;
import dev.ratelimit.limit.Limit;
import dev.ratelimit.rule.Policies;
import dev.ratelimit.rule.RedisSettings.OnFailure;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What this JVM knows and holds of a key whose limits and block are in the shared store. It answers
 * for the cell's meters, and takes the place of {@link BlockPolicy}. Hold the cell's lock.
 */
final class Share extends Policy {
  /** How long a refusal is believed, as a reset in another JVM may have ended it. */
  static final long RECHECK = TimeUnit.SECONDS.toNanos(1);

  /** The same under {@code count-when}, where refunds are routine. */
  private static final long RECHECK_FOR_REFUNDS = RECHECK / 10;

  /** How long a refused hot key lets permits gather, so that they come as a batch. */
  private static final long GATHERING = TimeUnit.MILLISECONDS.toNanos(2);

  Sharing sharing;
  private final Cell cell;
  private final FleetUse use;
  private final Stock stock = new Stock();
  private boolean up;

  // The last refusal, which holds for its cost and any higher.
  private long refusedCost = Long.MAX_VALUE;
  private long retryAt;
  private int tightest;
  private long blockedUntil;
  private long believedUntil;
  private boolean outcomesAwaited;
  private Reason barReason = Reason.BLOCKED;

  Share(Cell cell, Sharing sharing, boolean used) {
    this.cell = cell;
    this.sharing = sharing;
    this.use = new FleetUse(cell, used);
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
    Query query = catchingUp(claim.cost, now);
    query.waited = claim.waited;
    query.awaited = policies.countWhen != null && policies.blockFor > 0;
    query.extra = query.awaited ? 0 : Math.min(stock.order(now, store().timeout()), Limit.MAX_COST);
    return query;
  }

  /** Returns a query with what the store may lack, or null if it lacks nothing. */
  @Nullable Query report(long now) {
    return use.isAheadOf(store().epoch()) && cell.worth(now) != Worth.IDLE
        ? catchingUp(0, now)
        : null;
  }

  private Query catchingUp(long cost, long now) {
    Query query = query(Action.TAKE, cost);
    if (use.isAheadOf(store().epoch())) {
      use.tell(query, store().epoch(), now);
      if (isBlocked(now)) {
        sharing.tell(query(Action.BLOCK, blockedUntil - now));
      }
    }
    return query;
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
    retryAt = now + Math.max(answer.wait, gathering());
    tightest = answer.tightest;
    blockedUntil = answer.blockedFor > 0 ? now + answer.blockedFor : 0;
    outcomesAwaited = answer.awaited;
    believedUntil = now + recheck();
    cell.reopen();
  }

  /** A leaky bucket saves nothing, and any other would overflow if it were left for too long. */
  private long gathering() {
    long most = stock.isHot() ? GATHERING : 0;
    for (Limit limit : cell.terms.limits) {
      double refill =
          (double) limit.rate().periodNanos() * limit.capacity() / limit.rate().permits();
      most = limit instanceof LeakyBucket ? 0 : Math.min(most, (long) (refill / 100));
    }
    return most;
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
    } else if (claim.sharedAt != 0) {
      giveBack(claim.sharedAt, claim.cost, claim.holdsBackBlock);
      claim.holdsBackBlock = false;
    }
    cell.reopen();
    cell.wakeFirst();
  }

  /** Tells the store that a call's outcome is no longer awaited. */
  void settle(Claim claim) {
    if (claim.holdsBackBlock && claim.sharedAt != 0) {
      claim.holdsBackBlock = false;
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
    if (cell.share == this) {
      Query refund = query(Action.REFUND, permits);
      refund.at = takenAt;
      refund.awaited = awaited;
      sharing.tell(refund);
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
    return isBlocked(now) && believes(now) ? blockedUntil - now : 0;
  }

  @Override
  Reason reason() {
    return barReason;
  }

  @Override
  void overLimit(Cell own, long now) {
    long blockFor = cell.terms.rule.policies().blockFor;
    if (blockFor > 0 && !isBlocked(now) && !(outcomesAwaited && up)) {
      blockedUntil = now + blockFor;
      believedUntil = now + recheck();
      sharing.tell(query(Action.BLOCK, blockFor));
    }
  }

  @Override
  Worth worth(Cell own, long now) {
    return isBlocked(now) ? Worth.REFUSED : Worth.IDLE;
  }

  /** Returns whether the key was blocked when last heard of, until after now. */
  boolean isBlocked(long now) {
    return blockedUntil > now;
  }

  private boolean believes(long now) {
    return up ? now < believedUntil : store().onFailure() == OnFailure.LOCAL;
  }

  private long recheck() {
    boolean refunds = cell.terms.rule.policies().countWhen != null && blockedUntil == 0;
    return refunds ? RECHECK_FOR_REFUNDS : RECHECK;
  }

  private Query query(Action action, long amount) {
    return new Query(action, cell.terms.rule, cell.key, cell.terms.limits, amount);
  }
}
