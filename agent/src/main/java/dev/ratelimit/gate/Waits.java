package dev.ratelimit.gate;

import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;

/** A histogram of how long delayed calls have waited, in nanoseconds. */
public final class Waits {
  private static final long[] BOUNDS =
      nanosOf(1, 5, 10, 25, 50, 100, 250, 500, 1_000, 2_500, 5_000, 10_000, 30_000, 60_000);

  private final AtomicLongArray counts = new AtomicLongArray(BOUNDS.length + 1);
  private final AtomicLong total = new AtomicLong();
  private final AtomicLong longest = new AtomicLong();

  /** Returns the inclusive upper bounds of all buckets but the last, which has none. */
  public static long[] bounds() {
    return BOUNDS.clone();
  }

  /** Returns the calls in each bucket alone. */
  public long[] counts() {
    long[] copy = new long[counts.length()];
    for (int i = 0; i < copy.length; i++) {
      copy[i] = counts.get(i);
    }
    return copy;
  }

  public long count() {
    long sum = 0;
    for (long count : counts()) {
      sum += count;
    }
    return sum;
  }

  public long total() {
    return total.get();
  }

  public long longest() {
    return longest.get();
  }

  void add(long nanos) {
    int bucket = 0;
    while (bucket < BOUNDS.length && nanos > BOUNDS[bucket]) {
      bucket++;
    }
    counts.incrementAndGet(bucket);
    // A dry run can add up more than a long holds.
    total.accumulateAndGet(nanos, (sum, more) -> sum + more < 0 ? Long.MAX_VALUE : sum + more);
    longest.accumulateAndGet(nanos, Math::max);
  }

  private static long[] nanosOf(long... millis) {
    long[] nanos = new long[millis.length];
    Arrays.setAll(nanos, i -> TimeUnit.MILLISECONDS.toNanos(millis[i]));
    return nanos;
  }
}
