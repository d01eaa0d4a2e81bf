package dev.ratelimit.log;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Counts what goes wrong inside the agent, and logs each kind of fault once. */
public final class Faults {
  private static final int MOST_KINDS = 200;

  private final Log log;
  private final LongAdder count = new LongAdder();
  private final Set<String> logged = ConcurrentHashMap.newKeySet();
  private volatile @Nullable Throwable overflow;

  public Faults(Log log) {
    this.log = log;
  }

  public long count() {
    return count.sum();
  }

  /**
   * Notes a fault. It never throws.
   *
   * @param activity what failed, as in {@code limiting a JDBC statement}
   */
  public void report(String activity, Throwable fault) {
    if (fault instanceof StackOverflowError) {
      // Logging takes a lock, which this thread might not have the stack to give back.
      overflow = fault;
    } else {
      log(activity, fault);
    }
  }

  /** Reports, on a thread that has room, the last stack overflow that another has met. */
  public void catchUp() {
    Throwable last = overflow;
    if (last != null) {
      overflow = null;
      log("deciding on a call at the end of its stack", last);
    }
  }

  private void log(String activity, Throwable fault) {
    try {
      count.increment();
      if (logged.size() < MOST_KINDS && logged.add(activity + fault.getClass().getName())) {
        StackTraceElement[] trace = fault.getStackTrace();
        log.line(
            "fault while "
                + activity
                + "; the application goes on, and this is logged once: "
                + fault
                + (trace.length == 0 ? "" : " at " + trace[0]));
      }
    } catch (RuntimeException | Error outOfStackOrMemory) {
      // Nothing is left to report with, and the application's call must go on.
    }
  }
}
