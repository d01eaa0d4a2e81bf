package dev.ratelimit.gate;

import dev.ratelimit.rule.Outcome;
import org.jspecify.annotations.Nullable;

/** One call through a {@link VirtualGate}, and what each of its rules, by index, made of it. */
public final class Passage {
  /** What one rule did with a call, or in a dry run would have done. */
  public enum Fate {
    ADMITTED,
    DELAYED,
    REFUSED,
    REFUSED_BY_ANOTHER
  }

  final Admission admission;
  private final VirtualGate virtual;
  private VirtualGate.@Nullable Sleeper sleeper;
  private @Nullable Refusal refusal;
  private long decidedAt;

  Passage(VirtualGate virtual, Admission admission) {
    this.virtual = virtual;
    this.admission = admission;
  }

  /** Like {@link Visit#enter}, but runs {@code decided}, now or when the wait is over. */
  public void enter(long timeout, Runnable decided) {
    decidedAt = virtual.now();
    admission.findCells();
    refusal = admission.knownRefusal(decidedAt);
    if (refusal != null || admission.passIfFree(decidedAt)) {
      decided.run();
      return;
    }
    sleeper =
        virtual
        .new Sleeper(
            admission,
            timeout,
            decision -> {
              refusal = decision;
              decidedAt = virtual.now();
              decided.run();
            });
    sleeper.takeStep();
  }

  /** Ends the wait, if there is one, with a refusal. */
  void stop(Refusal.Reason reason) {
    if (sleeper != null) {
      sleeper.stop(reason);
      sleeper.wake();
    }
  }

  /** Returns null unless the call has been refused. */
  public @Nullable Refusal refusal() {
    return refusal;
  }

  /** Ends the call after that many nanoseconds. An unknown outcome counts and teaches nothing. */
  public void endAfter(long nanos, @Nullable Outcome outcome) {
    if (admission.awaitsEnd()) {
      virtual.after(
          nanos,
          () -> {
            if (outcome != null) {
              admission.report(outcome);
            }
            admission.release();
          });
    }
  }

  public int rules() {
    return admission.count;
  }

  public Limiter limiter(int rule) {
    return admission.claims[rule].limiter;
  }

  public String key(int rule) {
    return admission.claims[rule].key;
  }

  public long cost(int rule) {
    return admission.claims[rule].cost;
  }

  /** Returns what the rule has done with a call that is decided. */
  public Fate fate(int rule) {
    Claim claim = admission.claims[rule];
    if (refusal != null) {
      return refusal.rule() == claim.limiter.rule() ? Fate.REFUSED : Fate.REFUSED_BY_ANOTHER;
    }
    if (claim.isDryRun()) {
      return claim.rehearsedFate;
    }
    return claim.waited ? Fate.DELAYED : Fate.ADMITTED;
  }

  /** Returns when an admitted call went, or in a dry run would have gone. */
  public long wentAt(int rule) {
    Claim claim = admission.claims[rule];
    return claim.isDryRun() ? decidedAt + claim.rehearsedWait : decidedAt;
  }
}
