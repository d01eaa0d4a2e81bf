package dev.ratelimit.gate;

import dev.ratelimit.gate.Cell.Worth;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the cell that leaves a full table. It goes round the table like the hand of a clock, and
 * stops at the first idle cell. If it finds none, it takes the least used of those it has passed,
 * and by preference one whose key has not called since the hand last came by.
 */
final class Hand extends SpinLock {
  private static final int LOOKS_PER_CHOICE = 8;

  /** Looks that a choice did not need are saved, up to this many, for a stretch of busy cells. */
  private static final int MOST_LOOKS = 1024;

  private final CellMap cells;
  private CellMap.Round round;
  private int looks = MOST_LOOKS;

  Hand(CellMap cells) {
    this.cells = cells;
    this.round = cells.new Round();
  }

  /** Returns null only if the table is empty. The cell may have left it already. */
  @Nullable Cell choose(long now) {
    lock();
    try {
      looks = Math.min(looks + LOOKS_PER_CHOICE, Math.min(MOST_LOOKS, cells.size()));
      Cell least = null;
      double leastValue = Double.POSITIVE_INFINITY;
      for (; looks > 0 && leastValue > 0; looks--) {
        Cell cell = round.next();
        if (cell == null) {
          break;
        }
        double value = valueOf(cell, now);
        if (value < leastValue) {
          least = cell;
          leastValue = value;
        }
      }
      return least;
    } finally {
      unlock();
    }
  }

  /** Lets go of the table's cells. */
  void rewind() {
    locked(() -> round = cells.new Round());
  }

  /** Waits for no lock, as the hand's own is held: a locked cell is in use anyway. */
  private static double valueOf(Cell cell, long now) {
    if (!cell.tryLock()) {
      return Double.MAX_VALUE;
    }
    try {
      Worth worth = cell.worth(now);
      boolean recent = cell.recent;
      cell.recent = false;
      if (worth == Worth.IDLE) {
        return 0;
      }
      // The steps are further apart than any two usages.
      return (recent ? 3 : 1) + (worth == Worth.LIGHT ? cell.usage(now) : 1);
    } finally {
      cell.unlock();
    }
  }
}
