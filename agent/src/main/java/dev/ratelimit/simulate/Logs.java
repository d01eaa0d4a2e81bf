package dev.ratelimit.simulate;

import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Merges logs into one stream of requests, and keeps count of the lines that are left out. */
final class Logs implements Closeable {
  private static final int MOST_SHOWN = 5;

  /** The bytes of heap that are left for lines that wait to be put in order. */
  long room;

  private final Report report;
  private final List<LogFile> files = new ArrayList<>();
  private final PriorityQueue<Head> heads = new PriorityQueue<>();
  private final AtomicLong bytesRead = new AtomicLong();

  Logs(Report report, long room) {
    this.report = report;
    this.room = room;
  }

  /** Adds a log, which goes after those before it where times are equal. */
  void add(String name, InputStream in, LineParser parser) throws IOException {
    LogFile file = new LogFile(name, new Lines(counted(in)), parser, this);
    files.add(file);
    heads.add(new Head(files.size() - 1, file.earliest(), null));
  }

  /** Returns null at the end. */
  @Nullable LoggedRequest next() {
    for (Head head = heads.poll(); head != null; head = heads.poll()) {
      LoggedRequest following = files.get(head.file).next();
      if (following != null) {
        heads.add(new Head(head.file, following.time, following));
      }
      if (head.request != null) {
        return head.request;
      }
    }
    return null;
  }

  long bytesRead() {
    return bytesRead.get();
  }

  void skip(String file, long line, String why) {
    if (++report.skipped <= MOST_SHOWN) {
      report.leftOut.add(file + ":" + line + ": skipped, as " + why);
    }
  }

  void late(String file, long line, String why) {
    if (++report.late <= MOST_SHOWN) {
      report.leftOut.add(file + ":" + line + ": left out, as " + why);
    }
  }

  @Override
  public void close() throws IOException {
    for (LogFile file : files) {
      file.close();
    }
  }

  private InputStream counted(InputStream raw) {
    return new FilterInputStream(raw) {
      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        int count = super.read(bytes, offset, length);
        bytesRead.addAndGet(Math.max(0, count));
        return count;
      }

      /** Unless told that there may be more, gzip takes a pause in a pipe for the end. */
      @Override
      public int available() {
        return 1;
      }
    };
  }

  private static final class Head implements Comparable<Head> {
    final int file;
    final long time;

    /** Null for a file that the merge has yet to come near, and that takes no room until then. */
    final @Nullable LoggedRequest request;

    Head(int file, long time, @Nullable LoggedRequest request) {
      this.file = file;
      this.time = time;
      this.request = request;
    }

    @Override
    public int compareTo(Head other) {
      int order = Long.compare(time, other.time);
      return order != 0 ? order : Integer.compare(file, other.file);
    }
  }
}
