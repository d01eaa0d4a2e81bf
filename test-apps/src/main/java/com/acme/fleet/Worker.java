package com.acme.fleet;

import com.acme.console.Console;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** One of several JVMs that do the same jobs for the same customers. */
public final class Worker {
  private static final long PAUSE = TimeUnit.MILLISECONDS.toNanos(5);

  private volatile boolean resting;
  private volatile boolean slow;

  public static void main(String[] arguments) throws IOException {
    Console.serve(new Worker());
  }

  /**
   * Rules pick their calls by the job. A failing one throws, and a slow one lasts until {@link
   * #rest}.
   */
  public String work(String job, String customer) {
    if (job.contains("failing")) {
      throw new IllegalStateException("the job failed");
    }
    while (job.contains("slow") && !resting) {
      slow = true;
      LockSupport.parkNanos(PAUSE);
    }
    return "done";
  }

  public boolean isSlow() {
    return slow;
  }

  /** Tries a job that many times on each of some threads, and returns how often it was done. */
  public long tryOn(int threads, int times, String job, String customer)
      throws InterruptedException {
    AtomicLong passed = new AtomicLong();
    List<Thread> all = new ArrayList<>();
    for (int i = 0; i < threads; i++) {
      Thread thread = new Thread(() -> passed.addAndGet(tryHere(times, job, customer)));
      thread.start();
      all.add(thread);
    }
    for (Thread thread : all) {
      thread.join();
    }
    return passed.get();
  }

  public long tryHere(int times, String job, String customer) {
    long passed = 0;
    for (int i = 0; i < times; i++) {
      try {
        work(job, customer);
        passed++;
      } catch (RejectedExecutionException refused) {
        // The next try may pass.
      }
    }
    return passed;
  }

  /** Tries a job every few milliseconds until told to rest, and returns how often it was done. */
  public long load(String job, String customer) {
    long passed = 0;
    for (; !resting; LockSupport.parkNanos(PAUSE)) {
      passed += tryHere(1, job, customer);
    }
    return passed;
  }

  public void rest() {
    resting = true;
  }

  public void collect() {
    System.gc();
  }

  /** Does a job with the interrupt flag set, and returns whether it still is. */
  public boolean workInterrupted(String job) {
    Thread.currentThread().interrupt();
    work(job, "ann");
    return Thread.interrupted();
  }

  /** Returns the names of the threads that start with a text. */
  public String threads(String start) {
    List<String> names = new ArrayList<>();
    Thread.getAllStackTraces().keySet().forEach(thread -> names.add(thread.getName()));
    names.removeIf(name -> !name.startsWith(start));
    return String.join(" ", names);
  }
}
