package dev.ratelimit.gate;

import java.util.regex.Pattern;

/** Recognises threads that serve many connections, all of which stall if one call waits. */
final class EventLoops {
  /** Ends of class names, so that shaded copies count. */
  private static final Pattern LOOP =
      Pattern.compile(
          "netty.*\\.channel\\..*EventLoop$"
              + "|xnio\\.nio\\.WorkerThread$"
              + "|\\.reactor\\.Abstract\\w*IOReactor$"
              + "|\\.HttpClientImpl\\$SelectorManager$"
              + "|grizzly\\.nio\\.SelectorRunner$");

  /** Where the JVM cuts a stack trace off by default. */
  private static final int LONGEST_TRACE = 1024;

  private EventLoops() {}

  static boolean runsCurrentThread() {
    for (Class<?> type : Thread.currentThread().getClass().getInterfaces()) {
      if (type.getName().endsWith("reactor.core.scheduler.NonBlocking")) {
        return true;
      }
    }
    StackTraceElement[] frames = new Throwable().getStackTrace();
    for (StackTraceElement frame : frames) {
      String method = frame.getMethodName();
      if ((method.equals("run") || method.equals("execute"))
          && LOOP.matcher(frame.getClassName()).find()) {
        return true;
      }
    }
    // Without the outermost frames, any thread of Netty's may be a loop.
    return (frames.length == 0 || frames.length >= LONGEST_TRACE)
        && Thread.currentThread().getClass().getName().endsWith(".FastThreadLocalThread");
  }
}
