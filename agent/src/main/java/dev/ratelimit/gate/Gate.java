package dev.ratelimit.gate;

import dev.ratelimit.log.Faults;
import dev.ratelimit.rule.Rule;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Where calls meet rules. It knows no kind of call: a hook says which rules match. */
public final class Gate {
  final Clock clock;
  final Faults faults;
  final Timer timer;
  final Alarm alarm;
  final Set<Waiter> waiters = ConcurrentHashMap.newKeySet();
  private volatile List<Limiter> limiters = Collections.emptyList();
  final Stranded stranded = new Stranded();

  /** Limiters that are no longer at work, but for the calls that wait for them. */
  private final List<Limiter> former = new ArrayList<>();

  private volatile @Nullable Sharing sharing;
  private List<Limiter> observers = Collections.emptyList();
  private volatile List<Limiter> all = Collections.emptyList();

  /** Makes a gate without rules. */
  public Gate(Clock clock, Faults faults) {
    this(clock, faults, null);
  }

  /** Makes a gate whose clock is not real time, and so has its own alarm. */
  Gate(Clock clock, Faults faults, @Nullable Alarm alarm) {
    this.clock = clock;
    this.faults = faults;
    this.timer = new Timer(faults);
    this.alarm = alarm == null ? timer::alarm : alarm;
    Shortcuts.load();
  }

  /** Names the store for the shared rules of later loads. Without one, they count in this JVM. */
  public void share(@Nullable SharedStore store) {
    sharing = store == null ? null : new Sharing(store, clock, timer);
  }

  /** Returns the store that keeps a rule's limits, or null if this JVM does. */
  public @Nullable SharedStore storeOf(Rule rule) {
    Sharing now = sharing;
    return now == null || !rule.policies().shared ? null : now.store;
  }

  /** Tells the shared store what it has missed or lost while it was down. This takes a while. */
  public void catchUp() {
    Sharing now = sharing;
    if (now != null) {
      now.catchUp(limiters);
    }
  }

  /** Like {@link #load(List, Runnable)}, where there are no hooks to change. */
  public void load(List<Rule> rules) {
    load(rules, () -> {});
  }

  /**
   * Puts these rules in place of those at work. A rule that keeps its name and its key keeps what
   * each key has used, and its held permits. Calls that wait for a rule that is gone go; if only
   * its key has changed, they go in turn under the old version.
   *
   * @param rehook brings hooks into line. Until it returns, the old rules hold for the old hooks.
   */
  public synchronized void load(List<Rule> rules, Runnable rehook) {
    Map<String, Limiter> before = new HashMap<>();
    limiters.forEach(limiter -> before.put(limiter.rule().name(), limiter));
    List<Limiter> loaded = new ArrayList<>();
    for (Rule rule : rules) {
      Limiter old = before.get(rule.name());
      if (old != null && old.canBecome(rule)) {
        before.remove(rule.name());
        old.become(rule, sharing);
        loaded.add(old);
      } else {
        Tally tally =
            old != null && old.dryRun == rule.dryRun() ? new Tally(old.tally()) : new Tally();
        loaded.add(new Limiter(rule, sharing, this, tally));
      }
    }
    limiters = Collections.unmodifiableList(loaded);
    publish();
    former.addAll(before.values());
    try {
      rehook.run();
    } finally {
      closeFormer(rules);
    }
  }

  private void closeFormer(List<Rule> rules) {
    for (Limiter limiter : former) {
      String name = limiter.rule().name();
      limiter.close(rules.stream().noneMatch(rule -> rule.name().equals(name) && !rule.dryRun()));
    }
    former.removeIf(limiter -> limiter.removed || limiter.waiting() == 0);
    waiters.forEach(Waiter::wake);
  }

  /** Shows calls to dry-run rules of the agent's own, in place of those shown before. */
  public synchronized void observe(List<Rule> rules) {
    observers.forEach(limiter -> limiter.close(true));
    observers = new ArrayList<>();
    rules.forEach(rule -> observers.add(new Limiter(rule, null, this, new Tally())));
    publish();
  }

  /** Returns the rules of the file, in its order. */
  public List<Limiter> limiters() {
    return limiters;
  }

  /** Returns all that hooks must serve. It is the same list until the rules change. */
  public List<Limiter> limitersAndObservers() {
    return all;
  }

  /**
   * Begins a call on the current thread.
   *
   * @param subject what {@link Caller#inside} finds until the visit ends
   */
  public Visit begin(Caller caller, @Nullable Object subject) {
    return caller.begin(this, subject);
  }

  /**
   * A shortcut for a call of size 1 under one rule, that will never be refunded. It serves a rule
   * that has only limits and no key, while that has room, on a thread that has called before. No
   * rule sees what it calls.
   *
   * @param mark the visit's subject; inside a visit that has it, there is no shortcut. It outlasts
   *     the call, so it is nothing of the application's.
   * @return the visit of a call that has been charged and may go; or null, with nothing changed
   */
  public @Nullable Visit passAlone(Limiter limiter, @Nullable Object mark) {
    Caller caller = Caller.current();
    Visit visit = caller.busy ? null : caller.spare(this);
    return visit != null && visit.passAlone(limiter, mark) ? visit : null;
  }

  /** Like {@link #passAlone}, for a rule with keys and a key that it knows already. */
  public @Nullable Visit passKeyAlone(Limiter limiter, String key) {
    Caller caller = Caller.current();
    Visit visit = caller.busy ? null : caller.spare(this);
    return visit != null && visit.passKeyAlone(limiter, key) ? visit : null;
  }

  /**
   * The counterpart of {@link #passAlone} for a caller that needs no {@link Refusal}.
   *
   * @return whether that version of the rule has refused the call; if not, nothing has changed
   */
  public boolean refuseAlone(Limiter limiter, Rule rule) {
    return Shortcuts.refuse(limiter, rule);
  }

  /** Refuses the calls that wait under this handle, and returns whether there were any. */
  public boolean cancel(Object handle) {
    boolean found = false;
    for (Waiter waiter : waiters) {
      if (waiter.handle() == handle) {
        waiter.stop(Refusal.Reason.CANCELLED);
        waiter.wake();
        found = true;
      }
    }
    return found;
  }

  /**
   * Gives back the permits of calls that a stack overflow has cut short, and the lanes of ended
   * threads.
   */
  public void tidy() {
    stranded.rescue();
    for (Limiter limiter : limiters) {
      limiter.tally.tidy();
    }
  }

  /** Frees the memory of keys that have nothing in use. */
  public void sweep() {
    for (Limiter limiter : limiters) {
      limiter.sweep(clock.now());
    }
  }

  /**
   * Removes all rules, and gives waiting calls that long to go before the threads are told to end.
   */
  public void close(Duration patience) {
    observe(Collections.emptyList());
    load(Collections.emptyList());
    long deadline = System.nanoTime() + patience.toNanos();
    while (!waiters.isEmpty() && System.nanoTime() - deadline < 0) {
      LockSupport.parkNanos(1_000_000);
    }
    timer.windDown();
  }

  private void publish() {
    List<Limiter> both = new ArrayList<>(limiters);
    both.addAll(observers);
    all = both;
  }
}
