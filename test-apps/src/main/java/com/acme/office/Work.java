package com.acme.office;

import java.util.concurrent.atomic.AtomicInteger;

/** Counts the method bodies that have run. */
final class Work {
  static final AtomicInteger DONE = new AtomicInteger();

  private Work() {}

  static void done() {
    DONE.incrementAndGet();
  }
}
