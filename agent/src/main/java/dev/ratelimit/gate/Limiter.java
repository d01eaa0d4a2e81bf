package dev.ratelimit.gate;

import dev.ratelimit.rule.Counting;
import dev.ratelimit.rule.Rule;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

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

  /** Holds calls back while a server has asked for a pause. Its keys are a server and a key. */
  final @Nullable Limiter pauses;

  volatile Terms terms;

  /** Whether the limiter takes no more calls, though an old hook may still bring some. */
  volatile boolean closed;

  /** Whether the calls that wait may go, too. */
  volatile boolean removed;

  final Tally tally;

  /** The one cell of a rule without a key, and its tab. */
  final @Nullable Cell sole;

  final @Nullable Tab tab;
  final Clock clock;
  private final AtomicInteger waiting = new AtomicInteger();

  Limiter(Rule rule, @Nullable Sharing sharing, Gate gate, Tally tally) {
    this(Terms.of(rule, sharing), gate, tally);
  }

  private Limiter(Terms first, Gate gate, Tally tally) {
    Rule rule = first.rule;
    boolean pausable = rule.policies().pauses && !first.pausing && !rule.dryRun();
    this.pauses = pausable ? new Limiter(Terms.ofPauses(rule), gate, tally) : null;
    this.terms = first;
    this.tally = tally;
    this.clock = gate.clock;
    this.keyed = rule.counting().isKeyed() || first.pausing;
    this.dryRun = rule.dryRun();
    this.sole = keyed ? null : new Cell(Counting.SHARED, terms);
    this.tab = sole == null ? null : new Tab(sole, tally, clock, gate.alarm);
    this.store =
        sole == null
            ? new KeyTable(
                rule.counting().maxKeys(), key -> new Cell(key, terms.forKey(key)), tally, clock)
            : new SingleCell(sole);
  }

  public Rule rule() {
    return terms.rule;
  }

  /** Returns the counts, with every call so far in them. Hold no lock. */
  public Tally tally() {
    lockAndSettleTab();
    return tally;
  }

  public int waiting() {
    return waiting.get() + (pauses == null ? 0 : pauses.waiting());
  }

  public boolean isClosed() {
    return closed;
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
  void become(Rule rule, @Nullable Sharing sharing) {
    terms = terms.pausing ? Terms.ofPauses(rule) : Terms.of(rule, sharing);
    store.forEach(cell -> cell.locked(() -> renew(cell)));
    // Only now, so that the new limits decide which keys may be forgotten.
    store.resize(rule.counting().maxKeys(), clock.now());
    if (pauses != null) {
      pauses.become(rule, null);
    }
  }

  /** Brings a cell up to date with its tab and its rule. Do so after locking it. */
  void renew(Cell cell) {
    settleTab();
    Terms current = terms;
    if (cell.terms.rule != current.rule) {
      // A time read before the lock might precede some takes, and would bring them back early.
      cell.renew(current.forKey(cell.key), clock.now());
    }
  }

  private void lockAndSettleTab() {
    if (sole != null) {
      sole.locked(this::settleTab);
    }
  }

  private void settleTab() {
    if (tab != null) {
      tab.settle();
    }
  }

  /**
   * Frees the keys' memory. Calls that wait keep their cells, and go in turn unless told to now.
   */
  void close(boolean releaseWaiting) {
    closed = true;
    removed = releaseWaiting;
    lockAndSettleTab();
    store.clear();
    if (pauses != null) {
      pauses.close(releaseWaiting);
    }
  }

  void sweep(long now) {
    store.sweep(now);
    if (pauses != null) {
      pauses.sweep(now);
    }
  }

  static String pauseKey(String server, String key) {
    return server + '\n' + key;
  }

  private String ruleKey(String cellKey) {
    return terms.pausing ? cellKey.substring(cellKey.indexOf('\n') + 1) : cellKey;
  }

  /** Hold the cell's lock. */
  void countAdmitted(int calls) {
    if (!terms.pausing) {
      tally.admit(keyed, calls);
    }
  }

  void countRejected(String cellKey) {
    tally.reject(rule().counting().isKeyed(), ruleKey(cellKey));
  }

  /** Forgets what the chosen keys have used, and returns how many there were. */
  public int reset(Predicate<String> chosen) {
    AtomicInteger count = new AtomicInteger();
    store.forEach(
        cell -> {
          if (chosen.test(ruleKey(cell.key))) {
            cell.locked(
                () -> {
                  settleTab();
                  cell.reset();
                });
            count.incrementAndGet();
          }
        });
    return Math.max(count.get(), pauses == null ? 0 : pauses.reset(chosen));
  }

  /** Returns the keys that this JVM remembers, of those chosen. */
  public Set<String> keys(Predicate<String> chosen) {
    Set<String> keys = new HashSet<>();
    store.forEach(cell -> keys.add(cell.key));
    keys.removeIf(chosen.negate());
    return keys;
  }

  int maxWaitingPerKey() {
    int most = rule().waiting().maxWaiting();
    return keyed ? most - most / 2 : most;
  }

  /** Counts one more call as waiting, if {@code max-waiting} has room. Hold the cell's lock. */
  boolean startWaiting(Cell cell) {
    int most = rule().waiting().maxWaiting();
    if (cell.extras.waiting >= maxWaitingPerKey()
        || waiting.getAndUpdate(now -> now < most ? now + 1 : now) >= most) {
      return false;
    }
    cell.ownExtras().waiting++;
    return true;
  }

  void stopWaiting(Cell cell) {
    cell.extras.waiting--;
    waiting.decrementAndGet();
  }
}
