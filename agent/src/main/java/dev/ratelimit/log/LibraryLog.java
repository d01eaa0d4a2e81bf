package dev.ratelimit.log;

import org.jspecify.annotations.Nullable;

/** What the libraries in the jar call in place of a logger. The packaging module sees to that. */
public final class LibraryLog {
  private static volatile Log target = message -> {};

  private LibraryLog() {}

  public static void sendTo(Log log) {
    target = log;
  }

  /** Stands in for {@code Logger.log}. */
  public static void log(@Nullable Object logger, Object level, String message) {
    target.line("fault in a library: " + message);
  }

  /** Stands in for {@code Logger.log}. */
  public static void log(@Nullable Object logger, Object level, String message, Object thrown) {
    log(logger, level, message + ": " + thrown);
  }
}
