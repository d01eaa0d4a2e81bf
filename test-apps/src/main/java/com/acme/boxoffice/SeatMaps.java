package com.acme.boxoffice;

import com.acme.console.Console;
import java.io.IOException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

/** A service with a queue in front of its workers, and buyers who ask it without end. */
public final class SeatMaps {
  private static final int MILLIS_PER_MAP = 30;

  private final Semaphore workers = new Semaphore(0, true);
  private final AtomicInteger inside = new AtomicInteger();
  private final AtomicInteger mostInside = new AtomicInteger();
  private final AtomicInteger drawn = new AtomicInteger();

  public static void main(String[] arguments) throws IOException {
    Console.serve(new SeatMaps());
  }

  public void addWorkers(int count) {
    workers.release(count);
  }

  public void addBuyers(int count) {
    for (int i = 0; i < count; i++) {
      Thread buyer = new Thread(this::keepAsking);
      buyer.setDaemon(true);
      buyer.start();
    }
  }

  /** Returns the most calls that are in the service together while it draws that many maps. */
  public int mostInsideDuring(int maps) throws InterruptedException {
    mostInside.set(0);
    drawn.set(0);
    while (drawn.get() < maps) {
      Thread.sleep(MILLIS_PER_MAP);
    }
    return mostInside.get();
  }

  void draw() throws InterruptedException {
    mostInside.accumulateAndGet(inside.incrementAndGet(), Math::max);
    workers.acquire();
    Thread.sleep(MILLIS_PER_MAP);
    workers.release();
    inside.decrementAndGet();
    drawn.incrementAndGet();
  }

  private void keepAsking() {
    try {
      while (true) {
        try {
          draw();
        } catch (RejectedExecutionException busy) {
          Thread.sleep(MILLIS_PER_MAP);
        }
      }
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
  }
}
