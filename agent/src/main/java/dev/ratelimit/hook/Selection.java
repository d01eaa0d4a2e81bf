package dev.ratelimit.hook;

import dev.ratelimit.gate.Gate;
import dev.ratelimit.gate.Limiter;
import dev.ratelimit.gate.Visit;
import dev.ratelimit.rule.Call;
import dev.ratelimit.rule.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Some of the rules at work. It follows the gate when that loads others. */
public final class Selection {
  private final Gate gate;
  private final Predicate<Rule> wanted;
  private volatile Snapshot snapshot;

  /** Selects the rules that pass the test. */
  public Selection(Gate gate, Predicate<Rule> wanted) {
    this.gate = gate;
    this.wanted = wanted;
    this.snapshot = new Snapshot(gate.limitersAndObservers(), wanted);
  }

  /** Returns the selected rules. The array must not be changed. */
  @SuppressWarnings("ReferenceEquality") // The gate makes a new list for each load.
  public Limiter[] limiters() {
    Snapshot current = snapshot;
    List<Limiter> all = gate.limitersAndObservers();
    if (current.all != all) {
      current = new Snapshot(all, wanted);
      snapshot = current;
    }
    return current.selected;
  }

  public boolean isEmpty() {
    return limiters().length == 0;
  }

  /** Returns whether a selected rule matches the call. */
  public boolean matches(Call call) {
    for (Limiter limiter : limiters()) {
      if (limiter.rule().match().test(call)) {
        return true;
      }
    }
    return false;
  }

  /** Claims each selected rule that matches the call. */
  public void claim(Visit visit, Call call) {
    for (Limiter limiter : limiters()) {
      if (limiter.rule().match().test(call)) {
        visit.claim(limiter, call);
      }
    }
  }

  private static final class Snapshot {
    final List<Limiter> all;
    final Limiter[] selected;

    Snapshot(List<Limiter> all, Predicate<Rule> wanted) {
      List<Limiter> chosen = new ArrayList<>(all);
      chosen.removeIf(limiter -> !wanted.test(limiter.rule()));
      this.all = all;
      this.selected = chosen.toArray(new Limiter[0]);
    }
  }
}
