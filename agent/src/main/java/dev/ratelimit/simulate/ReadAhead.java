package dev.ratelimit.simulate;

import dev.ratelimit.log.Daemons;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Reads the next batch of requests on a second thread while the gate decides this one. */
final class ReadAhead implements AutoCloseable {
  private static final int BATCH_BYTES = 1 << 21;

  private final ExecutorService reader = Executors.newSingleThreadExecutor(Daemons.named("reader"));
  private final Logs logs;
  private Future<List<LoggedRequest>> coming;

  ReadAhead(Logs logs) {
    this.logs = logs;
    coming = reader.submit(() -> batchOf(logs));
  }

  /** Returns an empty list at the end. */
  List<LoggedRequest> next() throws InterruptedException {
    try {
      List<LoggedRequest> batch = coming.get();
      coming = reader.submit(() -> batchOf(logs));
      return batch;
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error) {
        throw (Error) e.getCause();
      }
      throw e.getCause() instanceof BadInput
          ? (BadInput) e.getCause()
          : new IllegalStateException(e.getCause());
    }
  }

  @Override
  public void close() {
    reader.shutdownNow();
  }

  private static List<LoggedRequest> batchOf(Logs logs) {
    List<LoggedRequest> batch = new ArrayList<>();
    for (int bytes = 0; bytes < BATCH_BYTES; ) {
      LoggedRequest request = logs.next();
      if (request == null) {
        break;
      }
      batch.add(request);
      bytes += request.bytes();
    }
    return batch;
  }
}
