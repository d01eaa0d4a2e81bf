package dev.ratelimit.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A log that a thread of its own writes, so that a full disk or a blocked pipe delays no call. It
 * writes to the process's stderr and not to {@code System.err}, which the application may have
 * pointed at its own logging.
 */
public final class QueuedLog implements Log {
  /** Room for a line about each of the most rules that a file may have, and then some. */
  private static final int MOST_QUEUED = 4_096;

  private static final int MOST_CHARACTERS = 4_000;
  private static final String PREFIX = "[ratelimit] ";

  private final OutputStream stderr;
  private final AtomicLong dropped = new AtomicLong();
  private final ThreadPoolExecutor writer;
  private volatile @Nullable Path file;

  // Known to the writer alone.
  private boolean fileFailed;

  /** Makes a log that writes to stderr. */
  public QueuedLog(ThreadFactory thread) {
    this(new FileOutputStream(FileDescriptor.err), MOST_QUEUED, thread);
  }

  QueuedLog(OutputStream stderr, int room, ThreadFactory thread) {
    this.stderr = stderr;
    this.writer =
        new ThreadPoolExecutor(
            1,
            1,
            0,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(room),
            thread,
            (line, pool) -> dropped.incrementAndGet());
    // Started here, the thread inherits nothing from an application's thread.
    writer.prestartCoreThread();
  }

  /** Appends the following lines to a file, or with null writes them to stderr. */
  public void writeTo(@Nullable Path file) {
    this.file = file;
  }

  @Override
  public void line(String message) {
    String shortened =
        message.length() > MOST_CHARACTERS
            ? message.substring(0, MOST_CHARACTERS) + "..."
            : message;
    Path target = file;
    long time = System.currentTimeMillis();
    writer.execute(() -> write(Printable.of(shortened), target, time));
  }

  /** Waits until the lines so far are written, but for no more than a second. */
  public void flush() {
    CountDownLatch written = new CountDownLatch(1);
    long start = System.nanoTime();
    try {
      // It waits for room, as it is no line that could be dropped.
      if (!writer.isShutdown()
          && writer.getQueue().offer(written::countDown, 1, TimeUnit.SECONDS)) {
        written.await(
            TimeUnit.SECONDS.toNanos(1) - (System.nanoTime() - start), TimeUnit.NANOSECONDS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Writes what is left and ends the thread. Later lines are dropped. */
  public void close() {
    flush();
    writer.shutdown();
  }

  private void write(String message, @Nullable Path target, long time) {
    long lost = dropped.getAndSet(0);
    if (lost > 0) {
      write(lost + " lines were dropped because the log was blocked", target, time);
    }
    if (target == null || !append(message, target, time)) {
      try {
        stderr.write(bytes(message));
      } catch (IOException closed) {
        // There is nowhere left to say so.
      }
    }
  }

  /** Opens the file for each of the few lines, so that it may be rotated or deleted at any time. */
  private boolean append(String message, Path target, long time) {
    try (OutputStream out = new FileOutputStream(target.toFile(), true)) {
      out.write(bytes(Instant.ofEpochMilli(time).truncatedTo(ChronoUnit.SECONDS) + " " + message));
      fileFailed = false;
      return true;
    } catch (IOException e) {
      if (!fileFailed) {
        fileFailed = true;
        write(
            Printable.of("cannot write log.file, so logging here: " + e.getMessage()), null, time);
      }
      return false;
    }
  }

  private static byte[] bytes(String message) {
    return (PREFIX + message + System.lineSeparator()).getBytes(UTF_8);
  }
}
