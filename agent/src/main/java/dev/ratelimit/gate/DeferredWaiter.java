package dev.ratelimit.gate;

import dev.ratelimit.gate.Refusal.Reason;
import dev.ratelimit.rule.Rule;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An asynchronous call that waits on no thread. After its first step, the timer takes them all. */
final class DeferredWaiter extends Waiter implements Deferral {
  private final Admission admission;
  private final Gate gate;
  private final @Nullable ClassLoader contextLoader =
      Thread.currentThread().getContextClassLoader();
  private volatile @Nullable Consumer<@Nullable Refusal> then;
  private volatile boolean decided;
  private @Nullable Future<?> alarm;

  DeferredWaiter(Admission admission, long timeout) {
    super(admission, timeout);
    this.admission = admission;
    this.gate = admission.gate;
  }

  /** Takes the first step, on the caller's thread. */
  DeferredWaiter start() {
    decided = step() == DECIDED;
    return this;
  }

  @Override
  public boolean isDecided() {
    return decided;
  }

  @Override
  public @Nullable Refusal decision() {
    return refusal();
  }

  @Override
  public Admission admission() {
    return admission;
  }

  @Override
  public void whenDecided(Consumer<@Nullable Refusal> then) {
    this.then = then;
    wake();
  }

  @Override
  public void cancel() {
    if (!decided) {
      stop(Reason.CANCELLED);
      wake();
    }
  }

  @Override
  void wake() {
    if (then != null) {
      gate.timer.soon(this::resume);
    }
  }

  private void resume() {
    Consumer<@Nullable Refusal> next = then;
    if (decided || next == null) {
      return;
    }
    if (alarm != null) {
      alarm.cancel(false);
    }
    long pause = stepOrPass();
    if (pause == DECIDED) {
      decided = true;
      gate.timer.handOver(() -> next.accept(refusal()), contextLoader);
    } else if (pause != Rule.FOREVER) {
      alarm = gate.timer.after(pause, this::resume);
    }
  }

  private long stepOrPass() {
    try {
      return step();
    } catch (RuntimeException | Error fault) {
      gate.faults.report("delaying a call", fault);
      abandon();
      return DECIDED;
    }
  }
}
