package dev.ratelimit.gate;

import dev.ratelimit.rule.Counting;
import dev.ratelimit.rule.Rule;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/**
 * A rule at work: its keys' state and its counts. It lasts through reloads for as long as a rule of
 * its name counts the same keys.
 */
public final class Limiter {
  private static final AtomicInteger CREATED = new AtomicInteger();

  /** Calls lock their cells in this order, so that they cannot deadlock. */
  final int order = CREATED.getAndIncrement();

  final boolean keyed;
  final boolean dryRun;
  final Store store;
  volatile Terms terms;

  /** Whether the rule is gone. Calls that still wait for it, or meet an old hook, go freely. */
  volatile boolean removed;

  private final Tally tally;
  private final AtomicInteger waiting = new AtomicInteger();

  Limiter(Rule rule, Clock clock, Tally tally) {
    this.terms = new Terms(rule);
    this.tally = tally;
    this.keyed = rule.counting().isKeyed();
    this.dryRun = rule.dryRun();
    this.store =
        keyed
            ? new KeyTable(rule.counting().maxKeys(), key -> new Cell(key, terms), clock, tally)
            : new SingleCell(new Cell(Counting.SHARED, terms));
  }

  public Rule rule() {
    return terms.rule;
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

  /** Returns whether this limiter's state means the same under another rule. */
  boolean canBecome(Rule rule) {
    return rule.dryRun() == dryRun
        && rule.match().getClass() == rule().match().getClass()
        && rule.counting().keyName().equalsIgnoreCase(rule().counting().keyName());
  }

  /** Changes the rule. Calls need not wait for this: a cell is also renewed when it is locked. */
  void become(Rule rule, Clock clock) {
    boolean sameLimits = rule.limits().equals(terms.limits);
    terms = new Terms(rule);
    store.resize(rule.counting().maxKeys());
    if (!sameLimits) {
      store.forEach(cell -> cell.locked(() -> cell.renew(terms, clock.now())));
    }
  }

  /** Forgets what the chosen keys have used, and returns how many there were. */
  public int reset(Predicate<String> chosen) {
    AtomicInteger count = new AtomicInteger();
    store.forEach(
        cell -> {
          if (chosen.test(cell.key)) {
            cell.locked(cell::reset);
            count.incrementAndGet();
          }
        });
    return count.get();
  }

  int maxWaitingPerKey() {
    int most = rule().waiting().maxWaiting();
    return keyed ? most - most / 2 : most;
  }

  /** Counts one more call as waiting, if {@code max-waiting} has room. Hold the cell's lock. */
  boolean startWaiting(Cell cell) {
    int most = rule().waiting().maxWaiting();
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
