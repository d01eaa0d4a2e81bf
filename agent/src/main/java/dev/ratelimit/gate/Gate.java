package dev.ratelimit.gate;

import dev.ratelimit.log.Faults;
import dev.ratelimit.rule.Rule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Where calls meet rules. It knows no kind of call: a hook says which rules match. */
public final class Gate {
  final Clock clock;
  final Faults faults;
  final Timer timer;
  final Set<ParkedWaiter> parked = ConcurrentHashMap.newKeySet();
  private volatile List<Limiter> limiters = Collections.emptyList();

  /** Makes a gate without rules. */
  public Gate(Clock clock, Faults faults) {
    this.clock = clock;
    this.faults = faults;
    this.timer = new Timer(faults);
  }

  /** Puts rules to work. */
  public void load(List<Rule> rules) {
    List<Limiter> loaded = new ArrayList<>();
    for (Rule rule : rules) {
      loaded.add(new Limiter(rule, clock));
    }
    limiters = Collections.unmodifiableList(loaded);
  }

  /** Returns the rules at work, in the order of their file. */
  public List<Limiter> limiters() {
    return limiters;
  }

  /**
   * Begins a call on the current thread.
   *
   * @param subject what {@link Caller#inside} finds until the visit ends
   */
  public Visit begin(Caller caller, @Nullable Object subject) {
    return caller.begin(this, subject);
  }

  /** Refuses the calls that wait under this handle. */
  public void cancel(Object handle) {
    for (ParkedWaiter waiter : parked) {
      if (waiter.handle == handle) {
        waiter.stop(Refusal.Reason.CANCELLED);
        waiter.wake();
      }
    }
  }

  /** Frees the memory of keys that have nothing in use. */
  public void sweep() {
    for (Limiter limiter : limiters) {
      limiter.store.sweep(clock.now());
    }
  }
}
