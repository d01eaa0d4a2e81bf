package dev.ratelimit.simulate;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** The requests of one log in order of time, and ties in the order of the lines. */
final class LogFile implements Closeable {
  private static final long DISORDER = 600 * TimeFormat.SECOND;

  private final String name;
  private final Lines lines;
  private final LineParser parser;
  private final Logs logs;

  /** Most lines come in order, and a heap would take several times as long over those. */
  private final ArrayDeque<LoggedRequest> inOrder = new ArrayDeque<>();

  private final PriorityQueue<LoggedRequest> overtaken = new PriorityQueue<>();
  private long lineNumber;
  private long newest = -1;
  private long released;
  private boolean ended;
  private @Nullable String firstProblem;

  LogFile(String name, Lines lines, LineParser parser, Logs logs) {
    this.name = name;
    this.lines = lines;
    this.parser = parser;
    this.logs = logs;
  }

  /** Returns null at the end. */
  @Nullable LoggedRequest next() {
    while (!ended && !mayRelease()) {
      readLine();
    }
    LoggedRequest first = holder().poll();
    if (first != null) {
      released = first.time;
      logs.room += first.bytes();
    }
    return first;
  }

  private boolean mayRelease() {
    LoggedRequest first = holder().peek();
    return first != null && (newest - first.time > DISORDER || logs.room < 0);
  }

  private Queue<LoggedRequest> holder() {
    LoggedRequest other = overtaken.peek();
    return other != null && other.compareTo(inOrder.isEmpty() ? other : inOrder.getFirst()) <= 0
        ? overtaken
        : inOrder;
  }

  private void readLine() {
    String line = nextLine();
    if (line == null) {
      ended = true;
      if (newest < 0) {
        throw new BadInput(
            name
                + " has no readable line: "
                + (firstProblem == null ? "it is empty" : firstProblem));
      }
      return;
    }
    lineNumber++;
    LoggedRequest request = parser.parse(line);
    if (request != null) {
      hold(request);
    } else if (!line.trim().isEmpty()) {
      if (firstProblem == null) {
        firstProblem =
            "line "
                + lineNumber
                + " was skipped, as "
                + parser.problem
                + ". For a log that is neither common nor combined, give its pattern with --format";
      }
      logs.skip(name, lineNumber, parser.problem);
    }
  }

  private @Nullable String nextLine() {
    try {
      return lines.next();
    } catch (IOException e) {
      throw new BadInput(
          "cannot read " + name + " after line " + lineNumber + ": " + e.getMessage());
    }
  }

  private void hold(LoggedRequest request) {
    if (newest - request.time > DISORDER) {
      logs.late(name, lineNumber, "it is more than 10 minutes out of order");
    } else if (request.time < released) {
      logs.late(
          name, lineNumber, "the heap is too small to put it in order; give java more with -Xmx");
    } else {
      request.lineNumber = lineNumber;
      logs.room -= request.bytes();
      (request.time >= newest ? inOrder : overtaken).add(request);
      newest = Math.max(newest, request.time);
    }
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }
}
