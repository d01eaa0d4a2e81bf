package com.acme.depot;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Threads that each repeat one job, and count how it ends. */
final class Crew {
  private final List<Thread> workers = new ArrayList<>();
  private final Map<String, Long> outcomes = new ConcurrentSkipListMap<>();
  private volatile boolean working;

  synchronized void hire(String job, int threads, long pauseMillis, Callable<?> work) {
    working = true;
    for (int i = 0; i < threads; i++) {
      Thread worker = new Thread(() -> repeat(job, pauseMillis, work), job);
      worker.start();
      workers.add(worker);
    }
  }

  /** Waits for all threads, and returns a line {@code JOB: OUTCOME=COUNT} for each outcome ever. */
  synchronized String dismiss() throws InterruptedException {
    working = false;
    for (Thread worker : workers) {
      worker.join();
    }
    workers.clear();
    return outcomes.entrySet().stream()
        .map(each -> each.getKey() + "=" + each.getValue())
        .collect(joining("\n"));
  }

  private void repeat(String job, long pauseMillis, Callable<?> work) {
    while (working) {
      outcomes.merge(job + ": " + outcomeOf(work), 1L, Long::sum);
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(pauseMillis));
    }
  }

  private static Object outcomeOf(Callable<?> work) {
    try {
      return work.call();
    } catch (Exception | Error thrown) {
      Throwable cause = thrown instanceof ExecutionException ? thrown.getCause() : null;
      return (cause == null ? thrown : cause).getClass().getSimpleName();
    }
  }
}
