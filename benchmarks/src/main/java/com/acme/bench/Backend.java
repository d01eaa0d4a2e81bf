package com.acme.bench;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Workers behind an endless queue. A call sleeps from half to one and a half times the mean. */
public final class Backend {
  public static final Duration MEAN_WORK = Duration.ofMillis(20);

  private final ThreadPoolExecutor workers =
      new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>());

  public void setWorkers(int count) {
    workers.setCorePoolSize(Math.min(count, workers.getCorePoolSize()));
    workers.setMaximumPoolSize(count);
    workers.setCorePoolSize(count);
  }

  public CompletableFuture<Void> call() {
    long work = (long) (MEAN_WORK.toNanos() * ThreadLocalRandom.current().nextDouble(0.5, 1.5));
    return CompletableFuture.runAsync(() -> sleep(work), workers);
  }

  /** The same call, under the rule in adaptive.conf. */
  public CompletableFuture<Void> callLimited() {
    return call();
  }

  public void stop() {
    workers.shutdownNow();
  }

  /** Unlike Thread.sleep on Java 17, this does not round to milliseconds. */
  public static void sleep(long nanos) {
    long end = System.nanoTime() + nanos;
    for (long left = nanos; left > 0; left = end - System.nanoTime()) {
      LockSupport.parkNanos(left);
    }
  }
}
