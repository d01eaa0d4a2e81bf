package com.acme.workshop;

import java.util.concurrent.Callable;
import java.util.concurrent.RejectedExecutionException;

/** Counts how many of ten calls go through. */
final class Tries {
  private Tries() {}

  static int outOfTen(Callable<?> call) throws Exception {
    int passed = 0;
    for (int i = 0; i < 10; i++) {
      try {
        call.call();
        passed++;
      } catch (RejectedExecutionException refused) {
        // The count leaves it out.
      }
    }
    return passed;
  }
}
