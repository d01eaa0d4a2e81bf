package com.acme.workshop;

import com.acme.console.Console;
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
