package dev.ratelimit.gate;

import dev.ratelimit.limit.Limit;
import dev.ratelimit.rule.Outcome;
import dev.ratelimit.rule.Rule;
import java.util.Arrays;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One call's claims on all its rules. They are decided together, with every cell locked, so a call
 * is charged to all or to none, and nothing has to be taken back.
 */
public final class Admission {
  final Gate gate;
  Claim[] claims = {};
  int count;

  /** How many of the claims, from the first, have their cells locked. */
  private int locked;

  private @Nullable Runnable lookout;

  Admission(Gate gate) {
    this.gate = gate;
  }

  /** Returns whether some rule must hear of the call's end, for its permit or its outcome. */
  public boolean awaitsEnd() {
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
  public void report(Outcome outcome) {
    for (int i = 0; i < count; i++) {
      claims[i].report(outcome, gate.clock);
    }
  }

  /** Ends the call. Any thread may do so, and any number of times. */
  public void release() {
    for (int i = 0; i < count; i++) {
      claims[i].report(null, gate.clock);
      claims[i].release();
      if (lookout != null) {
        Lookouts.dismiss(claims[i].cell, lookout);
      }
    }
  }

  /**
   * Until the release, has this run before another call of its keys is held back. It is to end a
   * call that is over. Post it on an outlived call, before another thread knows of that.
   */
  public void post(Runnable lookout) {
    this.lookout = lookout;
    for (int i = 0; i < count; i++) {
      if (claims[i].holdsPermit || claims[i].awaitsOutcome != null) {
        Lookouts.post(claims[i].cell, lookout);
      }
    }
  }

  /** Ends a call that did not take place after all, and gives back what it was charged. */
  public void refund() {
    for (int i = 0; i < count; i++) {
      claims[i].refund();
    }
    release();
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

  /** Read the clock only after this: reading it waits for all memory that is on its way. */
  void findCells() {
    for (int i = 0; i < count; i++) {
      Claim claim = claims[i];
      claim.cell = claim.limiter.store.cell(claim.key);
      if (claim.cell.terms.concurrency != Rule.UNLIMITED) {
        // Compiled code can take a permit in less stack than interpreted code needs to give it
        // back.
        Headroom.require();
      }
      Lookouts lookouts = claim.cell.extras.lookouts;
      if (lookouts != null) {
        lookouts.lookFor(claim, gate.clock);
      }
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
          && closure.holds(claim.limiter.rule(), now)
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
    try {
      lock();
      boolean alone = count == 1 && claims[0].isPlain();
      boolean free = alone ? claims[0].tryCharge(now) : tryCharge(now);
      unlock();
      return free;
    } finally {
      while (locked > 0) {
        claims[--locked].cell.held = 0;
      }
    }
  }

  private boolean tryCharge(long now) {
    for (int i = 0; i < count; i++) {
      if (!claims[i].isDryRun() && !claims[i].isFree(now)) {
        return false;
      }
    }
    charge(now);
    return true;
  }

  /** Does work with every cell locked. */
  long withLocks(LongSupplier work) {
    try {
      lock();
      return work.getAsLong();
    } finally {
      while (locked > 0) {
        claims[--locked].cell.held = 0;
      }
    }
  }

  /** Hold the locks. */
  void charge(long now) {
    for (int i = 0; i < count; i++) {
      if (claims[i].isDryRun()) {
        Rehearsal.play(claims[i], now, gate.clock);
      } else if (!claims[i].lifted) {
        claims[i].charge(now);
      } else {
        claims[i].limiter.countAdmitted(1);
      }
    }
  }

  /**
   * Locks every cell, replacing those that were forgotten since they were found. It waits only with
   * no lock held: a virtual thread that stepped aside with one might never be run again.
   */
  private void lock() {
    while (locked < count) {
      Claim claim = claims[locked];
      Cell cell = claim.cell;
      if (!cell.tryLock()) {
        unlock();
        cell.awaitUnlocked();
        continue;
      }
      locked++;
      if (cell.retired) {
        // The store locks cells as it evicts, so it may be asked only with none held.
        unlock();
        claim.cell = claim.limiter.store.successor(claim.key);
      } else {
        claim.limiter.renew(cell);
      }
    }
  }

  private void unlock() {
    for (; locked > 0; locked--) {
      claims[locked - 1].cell.unlock();
    }
  }
}
