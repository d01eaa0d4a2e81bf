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

  private EventLoops() {}

  static boolean runsCurrentThread() {
    for (Class<?> type : Thread.currentThread().getClass().getInterfaces()) {
      if (type.getName().endsWith("reactor.core.scheduler.NonBlocking")) {
        return true;
      }
    }
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      String method = frame.getMethodName();
      if ((method.equals("run") || method.equals("execute"))
          && LOOP.matcher(frame.getClassName()).find()) {
        return true;
      }
    }
    return false;
  }
}
