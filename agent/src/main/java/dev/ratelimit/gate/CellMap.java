package dev.ratelimit.gate;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A concurrent hash map in which a cell is its own entry. With many keys, a call's time goes on
 * cache misses, and the JDK's map has one more, for its node.
 *
 * <p>A key that is there is found without a lock. All else takes the monitor of the key's part,
 * which a stack overflow cannot leave locked.
 */
final class CellMap {
  private static final int PART_BITS = 6;

  /** Clients choose keys, and so can give them all one hash code. */
  static final int LONGEST_CHAIN = 8;

  private static final AtomicReferenceArray<@Nullable Cell> NO_CHAINS =
      new AtomicReferenceArray<>(1);

  private final Part[] parts = new Part[1 << PART_BITS];

  /** The cells that a full chain had no room for. This map stays quick whatever their hashes. */
  private final Map<String, Cell> crowded = new ConcurrentHashMap<>();

  private final AtomicInteger size = new AtomicInteger();

  CellMap() {
    for (int i = 0; i < parts.length; i++) {
      parts[i] = new Part();
    }
  }

  /** The cell may be leaving the map meanwhile. */
  @Nullable Cell get(String key) {
    Cell cell = glance(key);
    if (cell != null) {
      return cell;
    }
    int hash = hashOf(key);
    Part part = partOf(hash);
    synchronized (part) {
      return part.findAnywhere(key, hash);
    }
  }

  /** Takes no lock, and so misses a cell that is crowded out, or whose chain is being relinked. */
  @Nullable Cell glance(String key) {
    int hash = hashOf(key);
    return partOf(hash).find(key, hash);
  }

  /** Atomically changes the key's cell, where null stands for none, and returns the new one. */
  @Nullable Cell update(String key, UnaryOperator<@Nullable Cell> change) {
    int hash = hashOf(key);
    Part part = partOf(hash);
    synchronized (part) {
      Cell old = part.findAnywhere(key, hash);
      if (old == null) {
        part.makeRoom();
      }
      Cell next = change.apply(old);
      if (next != old) {
        if (old != null) {
          part.remove(old);
        }
        if (next != null) {
          part.add(next);
        }
      }
      return next;
    }
  }

  int size() {
    return size.get();
  }

  /** Visits each cell that is in the map throughout, holding no lock. */
  void forEach(Consumer<Cell> action) {
    for (Part part : parts) {
      part.snapshot().forEach(action);
    }
    crowded.values().forEach(action);
  }

  /** A cell that is added meanwhile may stay. */
  void clear() {
    for (Part part : parts) {
      part.clear();
    }
    crowded.keySet().forEach(key -> update(key, cell -> null));
  }

  static int hashOf(String key) {
    int scattered = key.hashCode() * 0x9E3779B9;
    return scattered ^ (scattered >>> 16);
  }

  private Part partOf(int hash) {
    return parts[hash >>> (Integer.SIZE - PART_BITS)];
  }

  private static int slotOf(int hash, AtomicReferenceArray<?> chains) {
    return hash & (chains.length() - 1);
  }

  /** Hold its monitor to change it. */
  private final class Part {
    volatile AtomicReferenceArray<@Nullable Cell> chains = NO_CHAINS;
    private int chained;

    @Nullable Cell find(String key, int hash) {
      AtomicReferenceArray<@Nullable Cell> current = chains;
      Cell cell = current.get(slotOf(hash, current));
      while (cell != null && (cell.hash != hash || !cell.key.equals(key))) {
        cell = cell.next;
      }
      return cell;
    }

    @Nullable Cell findAnywhere(String key, int hash) {
      Cell cell = find(key, hash);
      return cell != null ? cell : crowded.get(key);
    }

    void add(Cell cell) {
      int length = 0;
      for (Cell each = chains.get(slotOf(cell.hash, chains)); each != null; each = each.next) {
        length++;
      }
      if (length < LONGEST_CHAIN) {
        link(cell, chains);
        chained++;
      } else {
        crowded.put(cell.key, cell);
      }
      size.incrementAndGet();
    }

    void remove(Cell cell) {
      if (crowded.remove(cell.key) == null) {
        unlink(cell);
        chained--;
      }
      size.decrementAndGet();
    }

    synchronized List<Cell> snapshot() {
      List<Cell> all = new ArrayList<>(chained);
      for (int slot = 0; slot < chains.length(); slot++) {
        for (Cell cell = chains.get(slot); cell != null; cell = cell.next) {
          all.add(cell);
        }
      }
      return all;
    }

    synchronized void clear() {
      chains = NO_CHAINS;
      size.addAndGet(-chained);
      chained = 0;
    }

    /** Whatever can run out of memory or stack comes before the first link changes. */
    void makeRoom() {
      if (4 * (chained + 1) <= 3 * chains.length()) {
        return;
      }
      AtomicReferenceArray<@Nullable Cell> larger = new AtomicReferenceArray<>(2 * chains.length());
      List<Cell> all = snapshot();
      Headroom.require();
      for (Cell cell : all) {
        link(cell, larger);
      }
      chains = larger;
    }

    private void link(Cell cell, AtomicReferenceArray<@Nullable Cell> into) {
      int slot = slotOf(cell.hash, into);
      cell.next = into.get(slot);
      into.set(slot, cell);
    }

    private void unlink(Cell cell) {
      int slot = slotOf(cell.hash, chains);
      if (chains.get(slot) == cell) {
        chains.set(slot, cell.next);
      }
      for (Cell before = chains.get(slot); before != null; before = before.next) {
        if (before.next == cell) {
          before.next = cell.next;
        }
      }
      cell.next = null;
    }
  }

  /**
   * Goes round the map without end, and without a lock: it may pass over a cell that a writer is
   * moving, or show one that has just left. It is for one thread at a time.
   */
  final class Round {
    private int part;
    private int slot;
    private @Nullable Cell ahead;
    private Iterator<Cell> amongCrowded = Collections.emptyIterator();

    /** Returns null if a whole round has found nothing. */
    @Nullable Cell next() {
      int turns = 0;
      while (ahead == null && turns <= parts.length) {
        AtomicReferenceArray<@Nullable Cell> chains = parts[part].chains;
        if (amongCrowded.hasNext()) {
          return amongCrowded.next();
        } else if (slot < chains.length()) {
          ahead = chains.get(slot++);
        } else {
          turnToNextPart();
          turns++;
        }
      }
      Cell cell = ahead;
      ahead = cell == null ? null : cell.next;
      return cell;
    }

    private void turnToNextPart() {
      slot = 0;
      part = (part + 1) % parts.length;
      if (part == 0) {
        amongCrowded = crowded.values().iterator();
      }
    }
  }
}
