package com.acme.workshop;

import com.acme.console.Console;
import java.util.Collections;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** Calls a method from virtual threads. */
public final class Crowd {
  private final ExecutorService threads =
      (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
  private final CountDownLatch opening = new CountDownLatch(1);
  private final AtomicInteger arrived = new AtomicInteger();
  private final AtomicInteger entered = new AtomicInteger();

  private Crowd() throws ReflectiveOperationException {}

  public static void main(String[] arguments) throws Exception {
    Console.serve(new Crowd());
  }

  public void gather(int people) {
    for (int i = 0; i < people; i++) {
      threads.execute(
          () -> {
            arrived.incrementAndGet();
            enter("front");
          });
    }
  }

  /** Asks on a virtual thread, which needs a free carrier. */
  public String count() throws Exception {
    return threads.submit(() -> arrived + " arrived, " + entered + " entered").get();
  }

  /** Has each person knock that often, and returns how many knocks were answered. */
  public int knockAll(int people, int times) throws InterruptedException {
    AtomicInteger answered = new AtomicInteger();
    Runnable person =
        () -> {
          for (int i = 0; i < times; i++) {
            answered.addAndGet(knock(i % 2 == 0 ? "front" : "back") ? 1 : 0);
          }
        };
    threads.invokeAll(Collections.nCopies(people, Executors.callable(person)));
    return answered.get();
  }

  boolean knock(String door) {
    return !door.isEmpty();
  }

  public void open() {
    opening.countDown();
  }

  void enter(String door) {
    entered.incrementAndGet();
    try {
      opening.await();
    } catch (InterruptedException e) {
      throw new IllegalStateException(door, e);
    }
  }
}
