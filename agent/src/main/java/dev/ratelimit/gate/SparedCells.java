package dev.ratelimit.gate;

import dev.ratelimit.gate.Cell.Worth;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Evicted cells that would give their key a free refill, or lose a held permit, if forgotten. When
 * there is no room here either, the oldest of the least worth goes. Busy cells never go: there are
 * no more of them than calls in progress.
 */
final class SparedCells {
  private static final Worth[] RANKS = {Worth.HEAVY, Worth.FULL, Worth.REFUSED, Worth.BUSY};

  private final Map<Worth, Map<String, Cell>> ranks = new EnumMap<>(Worth.class);
  volatile int capacity;
  private final Tally tally;
  private final SpinLock lock = new SpinLock();
  private volatile int size;

  SparedCells(int capacity, Tally tally) {
    this.capacity = capacity;
    this.tally = tally;
  }

  int size() {
    return size;
  }

  /** Keeps or retires a cell that was evicted. */
  void offer(Cell cell, long now) {
    lock.lock();
    try {
      place(cell, Worth.LIGHT, now);
      trim(now);
    } finally {
      lock.unlock();
    }
  }

  /** Shrinks by one cell at a time, so that no call waits long for the lock, or does the work. */
  void resize(int wanted, long now) {
    while (capacity != wanted) {
      lock.locked(
          () -> {
            capacity = Math.max(wanted, Math.min(capacity, size) - 1);
            trim(now);
          });
    }
  }

  /** Removes and returns the key's cell. */
  @Nullable Cell recall(String key) {
    if (size == 0) {
      return null;
    }
    lock.lock();
    try {
      for (Worth worth : RANKS) {
        Cell cell = remove(worth, key);
        if (cell != null) {
          return cell;
        }
      }
      return null;
    } finally {
      lock.unlock();
    }
  }

  /** Drops idle cells, taking the lock for one at a time so that calls do not wait for it. */
  void sweep(long now) {
    for (Worth worth : RANKS) {
      for (Cell cell : snapshot(worth)) {
        lock.lock();
        try {
          if (rank(worth).get(cell.key) == cell && cell.retireUpTo(Worth.IDLE, now) == Worth.IDLE) {
            remove(worth, cell.key);
          }
        } finally {
          lock.unlock();
        }
      }
    }
  }

  void clear() {
    lock.locked(
        () -> {
          ranks.clear();
          size = 0;
        });
  }

  List<Cell> all() {
    List<Cell> all = new ArrayList<>();
    lock.locked(() -> ranks.values().forEach(rank -> all.addAll(rank.values())));
    return all;
  }

  private List<Cell> snapshot(Worth worth) {
    lock.lock();
    try {
      return new ArrayList<>(rank(worth).values());
    } finally {
      lock.unlock();
    }
  }

  private void trim(long now) {
    if (overfull()) {
      // Worth fades with time, and the oldest of each rank has faded most.
      for (Worth worth : RANKS) {
        reviewOldest(worth, now);
      }
    }
    for (Worth worth : RANKS) {
      while (worth != Worth.BUSY && overfull() && !rank(worth).isEmpty()) {
        placeAgain(worth, oldest(worth), worth, now);
      }
    }
  }

  private boolean overfull() {
    return size > capacity;
  }

  private void reviewOldest(Worth rank, long now) {
    if (!rank(rank).isEmpty()) {
      Cell oldest = oldest(rank);
      if (oldest.retireUpTo(Worth.IDLE, now) != rank || rank == Worth.BUSY) {
        placeAgain(rank, oldest, Worth.LIGHT, now);
      }
    }
  }

  /** The cell stays counted meanwhile, or {@link #recall} might see none and not wait for it. */
  private void placeAgain(Worth from, Cell cell, Worth retireUpTo, long now) {
    rank(from).remove(cell.key);
    place(cell, retireUpTo, now);
    count(-1);
  }

  private void place(Cell cell, Worth retireUpTo, long now) {
    Worth worth = cell.retireUpTo(retireUpTo, now);
    if (worth.compareTo(retireUpTo) > 0) {
      rank(worth).put(cell.key, cell);
      count(1);
    } else if (worth != Worth.IDLE) {
      tally.forget();
    }
  }

  private @Nullable Cell remove(Worth worth, String key) {
    Cell cell = rank(worth).remove(key);
    if (cell != null) {
      count(-1);
    }
    return cell;
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // Written only under the lock.
  private void count(int change) {
    size += change;
  }

  private Cell oldest(Worth worth) {
    return rank(worth).values().iterator().next();
  }

  private Map<String, Cell> rank(Worth worth) {
    return ranks.computeIfAbsent(worth, unused -> new LinkedHashMap<>());
  }
}
