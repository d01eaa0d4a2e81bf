package dev.ratelimit.gate;

import dev.ratelimit.rule.Outcome;

/** How a call on the {@link Bench} turns out. */
record Ending(Throwable exception, long pause) implements Outcome {
  static final Ending GOOD = new Ending(null, 0);
  static final Ending BAD = new Ending(new IllegalStateException(), 0);

  /** Makes that many calls, ends those that go in this way, and returns how many did. */
  int of(int calls, Bench bench, Object... arguments) {
    int passed = 0;
    for (int i = 0; i < calls; i++) {
      Bench.Attempt attempt = bench.call(arguments);
      if (attempt.went()) {
        passed++;
        attempt.end(this);
      }
    }
    return passed;
  }
}
