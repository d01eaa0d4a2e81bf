package dev.ratelimit.gate;

import dev.ratelimit.rule.Call;
import dev.ratelimit.rule.Counting;
import dev.ratelimit.rule.Outcome;
import dev.ratelimit.rule.Policies;
import dev.ratelimit.rule.Rule;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * One hooked call on its thread: {@link #claim} for each rule that matches, {@link #enter}, then
 * {@link #end}. Visits nest as the calls do, and the thread reuses them, so that an admitted call
 * allocates nothing.
 *
 * <p>As a function of a method's result and exception, it ends the visit and returns the result.
 */
public final class Visit
    implements BiFunction<@Nullable Object, @Nullable Throwable, @Nullable Object> {
  private static final int NONE = -1;

  final Gate gate;
  final @Nullable Visit outer;
  @Nullable Visit inner;

  /** What the hook wants the hooks of nested calls to find. A mark stays after its call. */
  @Nullable Object subject;

  private final Caller caller;
  Admission admission;

  /** Whether this is among the {@link Stranded}, and so no longer its thread's to reuse. */
  boolean stranded;

  @Nullable Visit nextStranded;

  /** The order of the limiter that a shortcut has charged: a number is cheap to store. */
  private int paidAlone = NONE;

  /** The key that was charged then, if the rule has keys. */
  private @Nullable String paidKey;

  Visit(Gate gate, Caller caller, @Nullable Visit outer) {
    this.gate = gate;
    this.caller = caller;
    this.outer = outer;
    this.admission = new Admission(gate);
  }

  /** Asks for permits of a rule, unless a call that this one is part of has paid for that key. */
  public void claim(Limiter limiter, Call call) {
    Rule rule = limiter.rule();
    if (limiter.closed || !applies(rule.policies(), call)) {
      return;
    }
    Counting counting = rule.counting();
    String key = limiter.keyed ? counting.keyOf(call) : Counting.SHARED;
    if (hasPaid(outer, limiter, key)) {
      return;
    }
    admission.add(limiter, key, counting.costOf(call));
    String server = limiter.pauses == null ? null : call.server();
    if (limiter.pauses != null && server != null) {
      admission.add(limiter.pauses, Limiter.pauseKey(server, key), 1);
    }
  }

  /** See {@link Gate#passAlone}. */
  boolean passAlone(Limiter limiter, @Nullable Object mark) {
    boolean covered = outer != null && (isInside(mark) || hasPaid(outer, limiter, Counting.SHARED));
    return !covered && Shortcuts.pass(limiter, caller) && beginPaid(limiter, mark);
  }

  /** See {@link Gate#passKeyAlone}. */
  boolean passKeyAlone(Limiter limiter, String key) {
    paidKey = key;
    return !hasPaid(outer, limiter, key)
        && Shortcuts.passKey(limiter, key, caller)
        && beginPaid(limiter, null);
  }

  private boolean beginPaid(Limiter limiter, @Nullable Object mark) {
    paidAlone = limiter.order;
    // Storing a reference in an old object costs a memory fence, so a mark stays between calls.
    if (subject != mark) {
      subject = mark;
    }
    caller.innermost = this;
    return true;
  }

  private boolean isInside(@Nullable Object mark) {
    return mark != null && caller.inside(mark.getClass()) == mark;
  }

  /** Returns whether a visit, or one that it is inside of, has paid for that key. */
  static boolean hasPaid(@Nullable Visit visit, Limiter limiter, String key) {
    for (Visit around = visit; around != null; around = around.outer) {
      if ((around.paidAlone == limiter.order && (!limiter.keyed || key.equals(around.paidKey)))
          || around.admission.has(limiter, key)) {
        return true;
      }
    }
    return false;
  }

  private boolean applies(Policies policies, Call call) {
    return (policies.during == null || policies.during.onFor(gate.clock.wallMillis()) > 0)
        && (policies.applies == null || policies.applies.test(call));
  }

  /** Returns whether no rule has been claimed. */
  public boolean isEmpty() {
    return admission.count == 0;
  }

  /**
   * Charges the call to all its rules, waiting where they allow it, or to none.
   *
   * @param handle what {@link Gate#cancel} ends the wait by
   * @return null if the call may go
   */
  public @Nullable Refusal enter(Call call, @Nullable Object handle) {
    if (isEmpty()) {
      return null;
    }
    try {
      return decide(call, handle);
    } catch (StackOverflowError overflow) {
      caller.innermost = outer;
      stranded = true;
      synchronized (gate.stranded) {
        nextStranded = gate.stranded.first;
        gate.stranded.first = this;
      }
      throw overflow;
    }
  }

  private @Nullable Refusal decide(Call call, @Nullable Object handle) {
    admission.findCells();
    long now = gate.clock.now();
    Refusal known = admission.knownRefusal(now);
    if (known != null || admission.passIfFree(now)) {
      return known;
    }
    gate.stranded.rescue();
    Headroom.require();
    return new ParkedWaiter(admission, call.timeout(), handle).await(caller);
  }

  /** Like {@link #enter}, but never blocks. It ends this visit. */
  public Deferral defer(Call call) {
    admission.findCells();
    Deferral deferral = new DeferredWaiter(admission, call.timeout()).start();
    // Only now, so that after a fault the visit still has the permits to give back.
    outlive();
    return deferral;
  }

  /** See {@link Admission#report}. */
  public void report(Outcome outcome) {
    admission.report(outcome);
  }

  /** See {@link Admission#awaitsEnd}. */
  public boolean awaitsEnd() {
    return admission.awaitsEnd();
  }

  /** Ends this visit but not its call, which lasts until the result is released. */
  public Admission outlive() {
    Admission lasting = admission;
    admission = new Admission(gate);
    end();
    return lasting;
  }

  /** Ends the call, and any inside it whose end a stack overflow has cut short. */
  public void end() {
    if (caller.innermost == this) {
      endAlone();
    } else if (isOpen()) {
      caller.unwindTo(outer);
    }
  }

  @Override
  public @Nullable Object apply(@Nullable Object result, @Nullable Throwable thrown) {
    try {
      end();
    } catch (StackOverflowError overflow) {
      // Left open, it would pass for a call that has paid for the thread's later ones.
      if (caller.innermost == this) {
        caller.innermost = outer;
        stranded = true;
        synchronized (gate.stranded) {
          nextStranded = gate.stranded.first;
          gate.stranded.first = this;
        }
      }
    } catch (RuntimeException | Error fault) {
      gate.faults.report("ending a call", fault);
    }
    return result;
  }

  void endAlone() {
    caller.innermost = outer;
    if (paidAlone == NONE) {
      subject = null;
    }
    paidAlone = NONE;
    if (admission.count == 0) {
      return;
    }
    boolean wasBusy = caller.busy;
    caller.busy = true;
    try {
      admission.release();
      admission.count = 0;
    } catch (StackOverflowError overflow) {
      stranded = true;
      synchronized (gate.stranded) {
        nextStranded = gate.stranded.first;
        gate.stranded.first = this;
      }
    } finally {
      caller.busy = wasBusy;
    }
  }

  private boolean isOpen() {
    for (Visit open = caller.innermost; open != null; open = open.outer) {
      if (open == this) {
        return true;
      }
    }
    return false;
  }
}
