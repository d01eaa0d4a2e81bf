package dev.ratelimit.control;

import dev.ratelimit.gate.Caller;
import dev.ratelimit.log.Faults;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The one thread that does the agent's chores. No rule sees them, and a failure ends none. */
public final class Housekeeper {
  private final ScheduledThreadPoolExecutor thread =
      new ScheduledThreadPoolExecutor(1, Caller.unseenThreads("housekeeper"));
  private final Faults faults;

  public Housekeeper(Faults faults) {
    this.faults = faults;
  }

  /** Repeats a chore with that pause between runs. */
  @SuppressWarnings("FutureReturnValueIgnored") // A guarded chore cannot fail.
  public void every(Duration pause, String activity, Runnable chore) {
    long nanos = pause.toNanos();
    thread.scheduleWithFixedDelay(guarded(activity, chore), nanos, nanos, TimeUnit.NANOSECONDS);
  }

  public Future<?> after(Duration pause, String activity, Runnable chore) {
    return thread.schedule(guarded(activity, chore), pause.toNanos(), TimeUnit.NANOSECONDS);
  }

  public void soon(String activity, Runnable chore) {
    thread.execute(guarded(activity, chore));
  }

  /** Ends the thread after the chore that it is doing. */
  public void close() {
    thread.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
    thread.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    thread.shutdown();
  }

  private Runnable guarded(String activity, Runnable chore) {
    return () -> {
      try {
        chore.run();
      } catch (RuntimeException | Error fault) {
        faults.report(activity, fault);
      }
    };
  }
}
