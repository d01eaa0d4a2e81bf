package dev.ratelimit.limit;

/**
 * A queue of entries, oldest first, each a time and some permits. Entries hold running totals, so
 * that finding the one with the nth permit is a binary search. Totals may wrap: only their
 * differences are used. The array doubles when it is full and halves when it is a quarter full.
 */
class Ring {
  private static final long[] NO_CELLS = {};
  private static final int LEAST_CELLS = 4;

  /** Pairs of a time and a total, for entries not in fields. The length is a power of two. */
  private long[] cells = NO_CELLS;

  /** The logarithm of that length, so that finding a cell need not wait for the array. */
  private byte lengthBits;

  private int head;
  private int size;
  private long totalDropped;

  /** The newest entry, which for many keys is the only one. */
  private long newestTime;

  private long total;

  /**
   * Whether the entry before the newest is in the fields below. Entries go into the array two at a
   * time, since with many keys each visit to it is a wait for memory.
   */
  private boolean holdsSecond;

  private long secondTime;
  private long secondTotal;

  /** Returns the bytes of heap that a ring's array takes with this many entries. */
  static long arrayBytesFor(int entries) {
    long cells = Math.max(LEAST_CELLS, Long.highestOneBit(4L * (entries - 1) - 1));
    return entries <= 1 ? 0 : 16 + cells * Long.BYTES;
  }

  final int size() {
    return size;
  }

  final long permits() {
    return total - totalDropped;
  }

  final long time(int index) {
    if (index == size - 1) {
      return newestTime;
    }
    return index < stored() ? cells[cell(index)] : secondTime;
  }

  /** Returns the permits of the entries before an index. */
  final long permitsBefore(int index) {
    return index == 0 ? 0 : totalAt(index - 1) - totalDropped;
  }

  /** Returns the index of the entry that holds the nth permit, counted from 1. */
  final int indexOfPermit(long nth) {
    int low = 0;
    int high = permitsBefore(1) >= nth ? 0 : size - 1;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (permitsBefore(middle + 1) >= nth) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  /** Returns the index of the oldest entry that is no older than a time, or else the size. */
  final int indexFrom(long time) {
    int low = 0;
    int high = size;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (time(middle) - time >= 0) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  /** Returns whether the ring is in use, and can take an entry without growing. */
  final boolean hasSpareCells() {
    return size > 0 && 2 * size <= 1 << lengthBits;
  }

  final void append(long time, long permits) {
    if (holdsSecond) {
      storeSecond();
      store(newestTime, total);
    } else if (size > 0) {
      secondTime = newestTime;
      secondTotal = total;
      holdsSecond = true;
    }
    size++;
    addToNewest(time, permits);
  }

  /** Adds permits to the newest entry and moves it to a later time. */
  final void addToNewest(long time, long permits) {
    total += permits;
    newestTime = time;
  }

  /** Drops the entries that are older than a time. */
  final void dropBefore(long time) {
    if (size == 0 || time(0) - time >= 0) {
      return;
    }
    int count = size == 1 || time(1) - time >= 0 ? 1 : indexFrom(time);
    totalDropped += permitsBefore(count);
    head = cell(count);
    size -= count;
    holdsSecond &= size > 1;
    int length = cells.length;
    while (length > LEAST_CELLS && 8 * size <= length) {
      length /= 2;
    }
    if (length < cells.length) {
      resize(length);
    }
  }

  /** Takes up to so many permits off an entry, and removes it if that leaves none. */
  final void subtract(int index, long permits) {
    if (holdsSecond) {
      storeSecond();
    }
    long held = permitsBefore(index + 1) - permitsBefore(index);
    long less = Math.min(permits, held);
    int removed = less == held ? 1 : 0;
    if (removed == 1 && index == size - 1 && index > 0) {
      newestTime = time(index - 1);
    }
    for (int i = index; i < size - 1 - removed; i++) {
      cells[cell(i)] = time(i + removed);
      cells[cell(i) + 1] = totalAt(i + removed) - less;
    }
    size -= removed;
    total -= less;
  }

  private long totalAt(int index) {
    if (index == size - 1) {
      return total;
    }
    return index < stored() ? cells[cell(index) + 1] : secondTotal;
  }

  /** Returns how many entries are in the array. */
  private int stored() {
    return Math.max(0, size - (holdsSecond ? 2 : 1));
  }

  private void storeSecond() {
    store(secondTime, secondTotal);
    holdsSecond = false;
  }

  /** Writes an entry behind those in the array. */
  private void store(long time, long totalThen) {
    if (2 * stored() == cells.length) {
      resize(Math.max(LEAST_CELLS, 2 * cells.length));
    }
    cells[cell(stored())] = time;
    cells[cell(stored()) + 1] = totalThen;
  }

  private int cell(int index) {
    return (head + 2 * index) & ((1 << lengthBits) - 1);
  }

  private void resize(int length) {
    long[] resized = new long[length];
    int used = 2 * stored();
    int untilEnd = Math.min(used, cells.length - head);
    System.arraycopy(cells, head, resized, 0, untilEnd);
    System.arraycopy(cells, 0, resized, untilEnd, used - untilEnd);
    lengthBits = (byte) Integer.numberOfTrailingZeros(length);
    cells = resized;
    head = 0;
  }
}
