package dev.ratelimit.log;

import java.util.concurrent.ThreadFactory;

/** Makes the agent's threads, which never keep the JVM from exiting. */
public final class Daemons {
  private Daemons() {}

  /** Returns a factory of threads named {@code ratelimit-JOB}. */
  public static ThreadFactory named(String job) {
    return work -> {
      Thread thread = new Thread(rootGroup(), work, "ratelimit-" + job);
      thread.setDaemon(true);
      thread.setContextClassLoader(null);
      return thread;
    };
  }

  /** Launchers such as Maven's wait for, and then interrupt, every thread in their own group. */
  private static ThreadGroup rootGroup() {
    ThreadGroup group = Thread.currentThread().getThreadGroup();
    while (group.getParent() != null) {
      group = group.getParent();
    }
    return group;
  }
}
