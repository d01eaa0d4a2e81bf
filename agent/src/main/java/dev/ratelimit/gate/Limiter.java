package dev.ratelimit.gate;

import dev.ratelimit.limit.Limit;
import dev.ratelimit.rule.Counting;
import dev.ratelimit.rule.Rule;
import java.util.Collections;
import java.util.concurrent.atomic.AtomicInteger;

/** A rule at work: its keys' state and its counts. */
public final class Limiter {
  private static final AtomicInteger CREATED = new AtomicInteger();

  /** Calls lock their cells in this order, so that they cannot deadlock. */
  final int order = CREATED.getAndIncrement();

  final boolean keyed;

  /** Whether one of the limits is 0. */
  final boolean shut;

  /** The largest cost that fits all limits without a debt. */
  final long capacity;

  /** The nanoseconds that one permit of the slowest limit takes. */
  final long interval;

  final Store store;
  private final Rule rule;
  private final Tally tally = new Tally();
  private final AtomicInteger waiting = new AtomicInteger();

  Limiter(Rule rule, Clock clock) {
    long smallest = Limit.MAX_COST;
    long slowest = 0;
    boolean none = false;
    for (Limit limit : rule.limits()) {
      long permits = limit.rate().permits();
      none |= permits == 0;
      smallest = Math.min(smallest, limit.capacity());
      slowest = Math.max(slowest, limit.rate().periodNanos() / Math.max(1, permits));
    }
    this.rule = rule;
    this.shut = none;
    this.capacity = smallest;
    this.interval = slowest;
    this.keyed = rule.counting().isKeyed() && !shut;
    this.store =
        keyed
            ? new KeyTable(
                rule.counting().maxKeys(), key -> new Cell(key, rule.limits()), clock, tally)
            : new SingleCell(
                new Cell(Counting.SHARED, shut ? Collections.emptyList() : rule.limits()));
  }

  public Rule rule() {
    return rule;
  }

  public Tally tally() {
    return tally;
  }

  public int waiting() {
    return waiting.get();
  }

  public long keys() {
    return store.size();
  }

  int maxWaitingPerKey() {
    int most = rule.waiting().maxWaiting();
    return keyed ? most - most / 2 : most;
  }

  /** Counts one more call as waiting, if {@code max-waiting} has room. Hold the cell's lock. */
  boolean startWaiting(Cell cell) {
    int most = rule.waiting().maxWaiting();
    if (cell.waiting >= maxWaitingPerKey()
        || waiting.getAndUpdate(now -> now < most ? now + 1 : now) >= most) {
      return false;
    }
    cell.waiting++;
    return true;
  }

  void stopWaiting(Cell cell) {
    cell.waiting--;
    waiting.decrementAndGet();
  }
}
