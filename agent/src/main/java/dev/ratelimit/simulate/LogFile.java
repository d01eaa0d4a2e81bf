package dev.ratelimit.simulate;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The requests of one log in order of time, and ties in the order of the lines. */
final class LogFile implements Closeable {
  private static final long DISORDER = 600 * TimeFormat.SECOND;
  private static final Pattern UTF_16 =
      Pattern.compile("\\xff\\xfe|\\xfe\\xff|\\x00?([^\\x00]\\x00){4}");

  private final String name;
  private final Lines lines;
  private final LineParser parser;
  private final Logs logs;

  /** Most lines come in order, and a heap would take several times as long over those. */
  private final ArrayDeque<LoggedRequest> inOrder = new ArrayDeque<>();

  private final PriorityQueue<LoggedRequest> overtaken = new PriorityQueue<>();
  private long lineNumber;
  private long newest = -1;
  private long newestLine;

  /** The first line, or one far ahead of those before it, until the next bears it out. */
  private @Nullable LoggedRequest leap;

  private long taken;
  private long tooOld;
  private long tooOldForLine;
  private long released;
  private boolean firstLineHasReturns;
  private boolean ended;
  private @Nullable String firstProblem;

  LogFile(String name, Lines lines, LineParser parser, Logs logs) {
    this.name = name;
    this.lines = lines;
    this.parser = parser;
    this.logs = logs;
  }

  /** Reads only as far as the first request, and returns a time before which none will come. */
  long earliest() {
    while (taken == 0) {
      readLine();
    }
    return holder().element().time - DISORDER;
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
      end();
      return;
    }
    if (++lineNumber == 1) {
      firstLineHasReturns = line.indexOf('\r') >= 0;
    }
    LoggedRequest request = parser.parse(line);
    if (request != null) {
      request.lineNumber = lineNumber;
      consider(request);
    } else if (!line.trim().isEmpty()) {
      if (firstProblem == null) {
        firstProblem =
            UTF_16.matcher(line).lookingAt()
                ? "it is in UTF-16; convert it to UTF-8"
                : "line "
                    + lineNumber
                    + " was skipped, as "
                    + parser.problem
                    + ". For a log that is neither common nor combined, give its pattern with --format";
      }
      logs.skip(name, lineNumber, parser.problem);
    }
  }

  private void end() {
    ended = true;
    if (leap != null) {
      hold(leap);
    }
    if (lineNumber == 1 && firstLineHasReturns) {
      throw new BadInput(name + " ends its lines with CR alone; convert them to LF");
    }
    if (taken == 0) {
      throw new BadInput(
          name + " has no readable line: " + (firstProblem == null ? "it is empty" : firstProblem));
    }
    if (tooOld > taken) {
      throw new BadInput(
          "most lines of "
              + name
              + " are too far out of order: line "
              + tooOldForLine
              + " moved the clock more than 10 minutes past them. If this is several rotated logs"
              + " in one, give each as a file of its own");
    }
  }

  private @Nullable String nextLine() {
    try {
      return lines.next();
    } catch (IOException e) {
      throw new BadInput(
          "cannot read " + name + " after line " + lineNumber + ": " + Lines.causeOf(e));
    }
  }

  private void consider(LoggedRequest request) {
    // A line that is late either way says nothing about the leap.
    if (leap != null && newest - request.time <= DISORDER) {
      if (leap.time - request.time > DISORDER) {
        logs.late(name, leap.lineNumber, "it is more than 10 minutes ahead of the next line");
      } else {
        hold(leap);
      }
      leap = null;
    }
    if (newest - request.time > DISORDER) {
      tooOld++;
      tooOldForLine = newestLine;
      logs.late(name, lineNumber, "it is more than 10 minutes out of order");
    } else if (request.time - newest > DISORDER) {
      leap = request;
    } else if (request.time < released) {
      logs.late(
          name, lineNumber, "the heap is too small to put it in order; give java more with -Xmx");
    } else {
      hold(request);
    }
  }

  private void hold(LoggedRequest request) {
    taken++;
    logs.room -= request.bytes();
    if (request.time >= newest) {
      inOrder.add(request);
      newest = request.time;
      newestLine = request.lineNumber;
    } else {
      overtaken.add(request);
    }
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }
}
