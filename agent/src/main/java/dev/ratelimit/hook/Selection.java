package dev.ratelimit.hook;

import dev.ratelimit.gate.Gate;
import dev.ratelimit.gate.Limiter;
import dev.ratelimit.gate.Visit;
import dev.ratelimit.rule.Call;
import dev.ratelimit.rule.Match;
import dev.ratelimit.rule.MatchIndex;
import dev.ratelimit.rule.Rule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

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
  public Limiter[] limiters() {
    return current().selected;
  }

  public boolean isEmpty() {
    return limiters().length == 0;
  }

  /** Returns the selected rules that match the call. They must all be of its kind. */
  public List<Limiter> matching(Call call) {
    Snapshot current = current();
    int[] candidates = current.candidates(call);
    List<Limiter> matching = Collections.emptyList();
    for (int position : candidates) {
      Limiter limiter = current.selected[position];
      if (limiter.rule().match().test(call)) {
        matching = matching.isEmpty() ? new ArrayList<>(candidates.length) : matching;
        matching.add(limiter);
      }
    }
    return matching;
  }

  /** Claims each rule that {@link #matching} would return. */
  public void claim(Visit visit, Call call) {
    Snapshot current = current();
    for (int position : current.candidates(call)) {
      Limiter limiter = current.selected[position];
      if (limiter.rule().match().test(call)) {
        visit.claim(limiter, call);
      }
    }
  }

  /** Likewise, and tests no rule if {@code before}, of an equal call, is still up to date. */
  public Matched claim(Visit visit, Call call, @Nullable Matched before) {
    Snapshot current = current();
    Matched matched =
        before != null && before.edition == current.edition ? before : current.match(call);
    for (int position : matched.positions) {
      visit.claim(current.selected[position], call);
    }
    return matched;
  }

  /** Returns a token for the rules at work, which keeps none alive; or null if they are new. */
  public @Nullable Object edition() {
    Snapshot last = snapshot;
    return isCurrent(last) ? last.edition : null;
  }

  /**
   * Returns the rule that a call has matched, if that is up to date and the only one. It calls
   * nothing that a rule could see.
   */
  public @Nullable Limiter only(@Nullable Matched matched) {
    Snapshot last = snapshot;
    if (matched == null || matched.edition != last.edition || !isCurrent(last)) {
      return null;
    }
    return matched.positions.length == 1 ? last.selected[matched.positions[0]] : null;
  }

  private Snapshot current() {
    Snapshot current = snapshot;
    if (!isCurrent(current)) {
      current = new Snapshot(gate.limitersAndObservers(), wanted);
      snapshot = current;
    }
    return current;
  }

  @SuppressWarnings("ReferenceEquality") // The gate makes a new list for each load.
  private boolean isCurrent(Snapshot taken) {
    return taken.all == gate.limitersAndObservers();
  }

  /** Which rules a call has matched. It keeps none of them alive, as it may outlast a reload. */
  public static final class Matched {
    private final Object edition;
    private final int[] positions;

    private Matched(Object edition, int[] positions) {
      this.edition = edition;
      this.positions = positions;
    }
  }

  private static final class Snapshot {
    private static final int[] NONE = {};

    final Object edition = new Object();
    final List<Limiter> all;
    final Limiter[] selected;

    /** Made on first use, as most selections never meet a call. Threads that race make equals. */
    private @Nullable MatchIndex index;

    Snapshot(List<Limiter> all, Predicate<Rule> wanted) {
      List<Limiter> chosen = new ArrayList<>();
      for (Limiter limiter : all) {
        if (wanted.test(limiter.rule())) {
          chosen.add(limiter);
        }
      }
      this.all = all;
      this.selected = chosen.toArray(new Limiter[0]);
    }

    Matched match(Call call) {
      int[] positions = candidates(call).clone();
      int count = 0;
      for (int position : positions) {
        if (selected[position].rule().match().test(call)) {
          positions[count++] = position;
        }
      }
      return new Matched(edition, Arrays.copyOf(positions, count));
    }

    int[] candidates(Call call) {
      if (selected.length == 0) {
        return NONE;
      }
      MatchIndex known = index;
      return (known != null ? known : makeIndex()).candidates(call);
    }

    private MatchIndex makeIndex() {
      List<Match> matches = new ArrayList<>();
      for (Limiter limiter : selected) {
        matches.add(limiter.rule().match());
      }
      MatchIndex made = new MatchIndex(matches);
      index = made;
      return made;
    }
  }
}
