package dev.ratelimit.gate;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/**
 * Finds the most refused keys in bounded memory. Counts are exact until there are too many keys;
 * then the less refused half is dropped, and those keys start again from nothing.
 */
final class RefusedKeys {
  private static final int MOST = 512;

  private final Map<String, LongAdder> counts = new ConcurrentHashMap<>();
  private final SpinLock pruning = new SpinLock();

  void add(String key) {
    LongAdder count = counts.get(key);
    if (count == null) {
      if (counts.size() >= MOST && !prune()) {
        return;
      }
      count = counts.computeIfAbsent(key, unused -> new LongAdder());
    }
    count.increment();
  }

  /** Returns at most that many keys with their counts, the most refused first. */
  Map<String, Long> top(int most) {
    Map<String, Long> frozen = new LinkedHashMap<>();
    counts.forEach((key, count) -> frozen.put(key, count.sum()));
    List<Map.Entry<String, Long>> entries = new ArrayList<>(frozen.entrySet());
    entries.sort(Map.Entry.comparingByValue(Comparator.reverseOrder()));
    Map<String, Long> top = new LinkedHashMap<>();
    entries.stream().limit(most).forEach(entry -> top.put(entry.getKey(), entry.getValue()));
    return top;
  }

  private boolean prune() {
    if (!pruning.tryLock()) {
      return false;
    }
    try {
      counts.keySet().retainAll(top(MOST / 2).keySet());
      return true;
    } finally {
      pruning.unlock();
    }
  }
}
