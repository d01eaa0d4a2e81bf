package dev.ratelimit.cli;

import java.io.PrintWriter;

/** One line on stderr that fills as work goes on. It draws nothing into a file or a pipe. */
final class ProgressBar implements AutoCloseable {
  private static final int WIDTH = 30;
  private static final String CLEAR_LINE = "\r\033[K";

  private final boolean visible = Terminal.isAt(Terminal.STDERR);
  private final PrintWriter err;

  ProgressBar(PrintWriter err) {
    this.err = err;
  }

  /** Shows how much is done, from 0 to 1, or the note alone where that is NaN. */
  void show(double share, String note) {
    StringBuilder line = new StringBuilder("[");
    for (int i = 1; i <= WIDTH; i++) {
      line.append((double) i / WIDTH <= share ? '#' : '.');
    }
    draw(Double.isNaN(share) ? note : line + "] " + note);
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
