package dev.ratelimit.harness;

import java.util.concurrent.TimeUnit;

/** Waits for processes without {@code onExit}, which can hang in a shutdown hook. */
public final class Processes {
  private Processes() {}

  public static void kill(Process process) {
    process.toHandle().destroyForcibly();
    awaitEnd(process);
  }

  /** Waits for up to ten seconds. */
  public static void awaitEnd(Process process) {
    try {
      process.waitFor(10, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
