package dev.ratelimit.limit;

/**
 * A queue of entries, oldest first, each a time and some permits. Entries hold running totals, so
 * that finding the one with the nth permit is a binary search. Totals may wrap: only their
 * differences are used. The array doubles when it is full and halves when it is a quarter full.
 */
final class Ring {
  private static final int LEAST_CELLS = 4;

  /** Pairs of a time and a total. The length is a power of two. */
  private long[] cells = new long[LEAST_CELLS];

  private int head;
  private int size;
  private long totalDropped;
  private long total;

  /** Returns the bytes of heap that a ring takes with this many entries. */
  static long bytesFor(int entries) {
    long cells = Math.max(LEAST_CELLS, Long.highestOneBit(4L * entries - 1));
    return 56 + cells * Long.BYTES;
  }

  int size() {
    return size;
  }

  long permits() {
    return total - totalDropped;
  }

  long time(int index) {
    return cells[cell(index)];
  }

  /** Returns the permits of the entries before an index. */
  long permitsBefore(int index) {
    return index == 0 ? 0 : cells[cell(index - 1) + 1] - totalDropped;
  }

  /** Returns the index of the entry that holds the nth permit, counted from 1. */
  int indexOfPermit(long nth) {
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
  int indexFrom(long time) {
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

  void append(long time, long permits) {
    if (2 * size == cells.length) {
      resize(2 * cells.length);
    }
    size++;
    addToNewest(time, permits);
  }

  /** Adds permits to the newest entry and moves it to a later time. */
  void addToNewest(long time, long permits) {
    total += permits;
    int cell = cell(size - 1);
    cells[cell] = time;
    cells[cell + 1] = total;
  }

  /** Drops the entries that are older than a time. */
  void dropBefore(long time) {
    if (size == 0 || time(0) - time >= 0) {
      return;
    }
    int count = size == 1 || time(1) - time >= 0 ? 1 : indexFrom(time);
    totalDropped += permitsBefore(count);
    head = cell(count);
    size -= count;
    int length = cells.length;
    while (length > LEAST_CELLS && 8 * size <= length) {
      length /= 2;
    }
    if (length < cells.length) {
      resize(length);
    }
  }

  /** Takes up to so many permits off an entry, and removes it if that leaves none. */
  void subtract(int index, long permits) {
    long held = permitsBefore(index + 1) - permitsBefore(index);
    long less = Math.min(permits, held);
    int removed = less == held ? 1 : 0;
    size -= removed;
    total -= less;
    for (int i = index; i < size; i++) {
      cells[cell(i)] = time(i + removed);
      cells[cell(i) + 1] = cells[cell(i + removed) + 1] - less;
    }
  }

  private int cell(int index) {
    return (head + 2 * index) & (cells.length - 1);
  }

  private void resize(int length) {
    long[] resized = new long[length];
    int untilEnd = Math.min(2 * size, cells.length - head);
    System.arraycopy(cells, head, resized, 0, untilEnd);
    System.arraycopy(cells, 0, resized, untilEnd, 2 * size - untilEnd);
    cells = resized;
    head = 0;
  }
}
