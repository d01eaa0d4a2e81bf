package dev.ratelimit.cli;

import java.io.PrintWriter;

/** One line on stderr that fills as time passes. It draws nothing into a file or a pipe. */
final class ProgressBar implements AutoCloseable {
  private static final int WIDTH = 30;
  private static final String CLEAR_LINE = "\r\033[K";

  private final boolean visible = Terminal.isAt(Terminal.STDERR);
  private final PrintWriter err;
  private final long totalNanos;

  ProgressBar(PrintWriter err, long totalNanos) {
    this.err = err;
    this.totalNanos = totalNanos;
    show(0, "watching");
  }

  void show(long nanos, String note) {
    StringBuilder line = new StringBuilder("[");
    for (int i = 1; i <= WIDTH; i++) {
      line.append((double) i / WIDTH <= (double) nanos / totalNanos ? '#' : '.');
    }
    long secondsLeft = (long) Math.ceil(Math.max(0, totalNanos - nanos) / 1e9);
    draw(line + "] " + secondsLeft + "s left, " + note);
  }

  @Override
  public void close() {
    draw("");
  }

  private void draw(String line) {
    if (visible) {
      err.print(CLEAR_LINE + line);
      err.flush();
    }
  }
}
