package dev.ratelimit.gate;

import dev.ratelimit.limit.Limit;
import dev.ratelimit.rule.Outcome;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One call's claims on all its rules. They are decided together, with every cell locked, so a call
 * is charged to all or to none, and nothing has to be taken back.
 */
public final class Admission {
  final Gate gate;
  Claim[] claims = {};
  int count;

  Admission(Gate gate) {
    this.gate = gate;
  }

  /** Returns whether some rule must hear of the call's end, for its permit or its outcome. */
  public boolean holdsPermits() {
    for (int i = 0; i < count; i++) {
      if (claims[i].holdsPermit || claims[i].awaitsOutcome != null) {
        return true;
      }
    }
    return false;
  }

  /**
   * Tells the rules how the call has turned out, before it is released. The first report counts.
   */
  public synchronized void report(Outcome outcome) {
    for (int i = 0; i < count; i++) {
      claims[i].report(outcome, gate.clock);
    }
  }

  /** Ends the call. Any thread may do so, and any number of times. */
  public synchronized void release() {
    releaseOnOwnThread();
  }

  /** Ends a call that did not take place after all, and gives back what it was charged. */
  public synchronized void refund() {
    for (int i = 0; i < count; i++) {
      claims[i].refund();
    }
    releaseOnOwnThread();
  }

  void releaseOnOwnThread() {
    for (int i = 0; i < count; i++) {
      claims[i].report(null, gate.clock);
      claims[i].release();
    }
  }

  boolean has(Limiter limiter, String key) {
    for (int i = 0; i < count; i++) {
      if (claims[i].limiter == limiter && claims[i].key.equals(key)) {
        return true;
      }
    }
    return false;
  }

  /** Adds a claim in locking order, or adds to the cost of an equal one. */
  void add(Limiter limiter, String key, long cost) {
    int place = count;
    for (; place > 0; place--) {
      Claim before = claims[place - 1];
      int order =
          before.limiter == limiter
              ? before.key.compareTo(key)
              : Integer.compare(before.limiter.order, limiter.order);
      if (order == 0) {
        before.cost = Math.min(before.cost + cost, Limit.MAX_COST);
        return;
      }
      if (order < 0) {
        break;
      }
    }
    Claim claim = insertAt(place);
    claim.limiter = limiter;
    claim.key = key;
    claim.cost = cost;
    claim.charged = false;
    claim.waited = false;
    claim.lifted = false;
  }

  private Claim insertAt(int place) {
    if (count == claims.length) {
      claims = Arrays.copyOf(claims, Math.max(2, count * 2));
    }
    if (claims[count] == null) {
      claims[count] = new Claim();
    }
    Claim spare = claims[count];
    if (place < count) {
      System.arraycopy(claims, place, claims, place + 1, count - place);
      claims[place] = spare;
    }
    count++;
    return spare;
  }

  void findCells(long now) {
    for (int i = 0; i < count; i++) {
      Claim claim = claims[i];
      claim.cell = claim.limiter.store.cell(claim.key, now);
    }
  }

  /** Repeats a refusal that still stands, without locking or changing any cell. */
  @Nullable Refusal knownRefusal(long now) {
    Claim refusing = null;
    Closure longest = null;
    for (int i = 0; i < count; i++) {
      Claim claim = claims[i];
      if (claim.cost != 1) {
        return null;
      }
      Closure closure = claim.cell.closure;
      if (closure != null
          && closure.holds(claim.limiter, now)
          && (longest == null || closure.retryAt() > longest.retryAt())) {
        refusing = claim;
        longest = closure;
      }
    }
    if (refusing == null || longest == null) {
      return null;
    }
    refusing.limiter.countRejected(refusing.key);
    return longest.repeat(now);
  }

  /** Charges the call if no rule makes it wait, and returns whether it did. */
  boolean passIfFree(long now) {
    lock(now);
    try {
      for (int i = 0; i < count; i++) {
        if (!claims[i].isDryRun() && !claims[i].isFree(now)) {
          return false;
        }
      }
      charge(now);
      return true;
    } finally {
      unlock(count);
    }
  }

  /** Hold the locks. */
  void charge(long now) {
    for (int i = 0; i < count; i++) {
      if (claims[i].isDryRun()) {
        Rehearsal.play(claims[i], now);
      } else if (!claims[i].lifted) {
        claims[i].charge(now);
      }
    }
  }

  /** Locks every cell, replacing those that were forgotten since they were found. */
  void lock(long now) {
    int locked = 0;
    while (locked < count) {
      Claim claim = claims[locked++];
      claim.cell.lock();
      if (claim.cell.retired) {
        // The store locks cells as it evicts, so it may be asked only with none held.
        unlock(locked);
        locked = 0;
        claim.cell = claim.limiter.store.cell(claim.key, now);
      } else if (claim.cell.terms.rule != claim.limiter.rule()) {
        renew(claim, locked, now);
      }
    }
  }

  private void renew(Claim claim, int locked, long now) {
    try {
      claim.limiter.renew(claim.cell, now);
    } catch (RuntimeException | Error fault) {
      unlock(locked);
      throw fault;
    }
  }

  void unlock(int locked) {
    for (int i = 0; i < locked; i++) {
      claims[i].cell.unlock();
    }
  }
}
