package dev.ratelimit.gate;

import dev.ratelimit.gate.Refusal.Reason;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A call that waits on its own thread. */
final class ParkedWaiter extends Waiter {
  private final Thread thread = Thread.currentThread();

  /** The thread's own permit is not enough: a step that parks on a lock uses it up. */
  private volatile boolean woken;

  /** What the application may cancel the call through, such as a JDBC statement. */
  private final @Nullable Object handle;

  ParkedWaiter(Admission admission, long timeout, @Nullable Object handle) {
    super(admission, timeout);
    this.handle = handle;
  }

  @Override
  @Nullable Object handle() {
    return handle;
  }

  @Override
  void wake() {
    woken = true;
    LockSupport.unpark(thread);
  }

  /** Returns null once the call may go. An interrupt ends the wait and stays set. */
  @Nullable Refusal await(Caller caller) {
    boolean decided = false;
    try {
      if (step() != DECIDED) {
        park(caller);
      }
      decided = true;
      return refusal();
    } finally {
      if (!decided) {
        abandon();
      }
    }
  }

  private void park(Caller caller) {
    if (caller.isEventLoop()) {
      // It may still wait for the shared store's answer, which has a timeout of its own.
      stop(Reason.EVENT_LOOP);
    }
    boolean interrupted = false;
    // The step is taken again because the rules may have changed before this call was known to
    // wait.
    try {
      for (long pause = step(); pause != DECIDED; pause = step()) {
        if (!woken) {
          LockSupport.parkNanos(this, pause);
        }
        woken = false;
        if (Thread.interrupted()) {
          interrupted = true;
          stop(Reason.INTERRUPTED);
        }
      }
    } finally {
      if (interrupted) {
        thread.interrupt();
      }
    }
  }
}
