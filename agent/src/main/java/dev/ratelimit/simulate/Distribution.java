package dev.ratelimit.simulate;

import java.util.Map;
import java.util.TreeMap;

/** Counts how often each value occurs, to find percentiles. */
final class Distribution {
  private final TreeMap<Long, Long> counts = new TreeMap<>();
  private long total;

  void add(long value) {
    counts.merge(value, 1L, Long::sum);
    total++;
  }

  /** Adds a value cut to three digits, which bounds the memory. */
  void addRoughly(long value) {
    long scale = 1;
    while (value / scale >= 1000) {
      scale *= 10;
    }
    add(value / scale * scale);
  }

  boolean isEmpty() {
    return total == 0;
  }

  /** Returns the least value that at least so many thousandths of all do not exceed, or 0. */
  long atPermille(int permille) {
    long seen = 0;
    for (Map.Entry<Long, Long> entry : counts.entrySet()) {
      seen += entry.getValue();
      if (seen * 1000 >= total * permille) {
        return entry.getKey();
      }
    }
    return 0;
  }
}
