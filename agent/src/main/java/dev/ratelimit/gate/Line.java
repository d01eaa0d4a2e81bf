package dev.ratelimit.gate;

import dev.ratelimit.limit.Limit;
import java.util.Comparator;
import java.util.TreeSet;

/** The calls that wait for one cell, in the order in which they first came to the gate. */
final class Line {
  private static final Comparator<Waiter> SENIORITY = Comparator.comparingLong(Waiter::ticket);

  private final TreeSet<Waiter> waiters = new TreeSet<>(SENIORITY);

  /** A double, because the costs of many calls can overflow a long; it only feeds estimates. */
  private double owed;

  static void join(Cell cell, Waiter waiter, long cost) {
    Line line = cell.extras.line == null ? new Line() : cell.extras.line;
    line.waiters.add(waiter);
    line.owed += (double) cost;
    cell.ownExtras().line = line;
  }

  static void leave(Cell cell, Waiter waiter, long cost) {
    Line line = cell.extras.line;
    if (line == null) {
      return;
    }
    boolean wasFirst = line.first() == waiter;
    line.waiters.remove(waiter);
    line.owed -= (double) cost;
    if (line.waiters.isEmpty()) {
      cell.extras.line = null;
    } else if (wasFirst) {
      cell.wakeFirst();
    }
  }

  Waiter first() {
    return waiters.first();
  }

  /** Returns the permits that all calls in this line will take. */
  long owed() {
    return Math.max(0, Math.min((long) owed, Limit.MAX_COST));
  }
}
