package dev.ratelimit.gate;

import dev.ratelimit.log.Daemons;
import dev.ratelimit.log.Faults;
import java.util.Objects;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The threads behind deferred calls and alarms. They start when first needed. */
final class Timer {
  private static final int IDLE_SECONDS = 10;
  private static final int SENDERS = 8;

  private final ScheduledThreadPoolExecutor steps =
      new ScheduledThreadPoolExecutor(1, madeAhead(Caller.unseenThreads("timer")));

  /** Apart from the steps, since the application's callbacks run here and may block. */
  private final ThreadPoolExecutor senders =
      new ThreadPoolExecutor(
          SENDERS,
          SENDERS,
          IDLE_SECONDS,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(),
          Daemons.named("sender"));

  private final Faults faults;

  Timer(Faults faults) {
    this.faults = faults;
    steps.setRemoveOnCancelPolicy(true);
    senders.allowCoreThreadTimeOut(true);
  }

  /** Has the threads end as soon as they are idle. A last deferred call can still be resumed. */
  void windDown() {
    steps.setKeepAliveTime(10, TimeUnit.MILLISECONDS);
    steps.allowCoreThreadTimeOut(true);
    senders.setKeepAliveTime(10, TimeUnit.MILLISECONDS);
  }

  void soon(Runnable step) {
    steps.execute(step);
  }

  Future<?> after(long nanos, Runnable step) {
    return steps.schedule(step, nanos, TimeUnit.NANOSECONDS);
  }

  /** An {@link Alarm} that a thread may set in the middle of a hooked call. */
  @SuppressWarnings("FutureReturnValueIgnored") // An alarm is never cancelled.
  void alarm(long nanos, Runnable work) {
    Caller.unseen(
        () -> {
          Headroom.require();
          after(nanos, work);
        });
  }

  /** Runs the application's code with the context class loader that it had when it called. */
  void handOver(Runnable work, @Nullable ClassLoader contextLoader) {
    senders.execute(
        () -> {
          Thread.currentThread().setContextClassLoader(contextLoader);
          try {
            work.run();
          } catch (RuntimeException | Error fault) {
            faults.report("resuming a delayed call", fault);
          } finally {
            Thread.currentThread().setContextClassLoader(null);
          }
        });
  }

  /**
   * A thread inherits thread-locals and permissions from the one that makes it, and senders pass
   * them on to callbacks. So the first is made now, before any thread of the application asks.
   */
  private static ThreadFactory madeAhead(ThreadFactory threads) {
    AtomicReference<@Nullable Runnable> firstWork = new AtomicReference<>();
    Thread first = threads.newThread(() -> Objects.requireNonNull(firstWork.get()).run());
    return work -> firstWork.compareAndSet(null, work) ? first : threads.newThread(work);
  }
}
