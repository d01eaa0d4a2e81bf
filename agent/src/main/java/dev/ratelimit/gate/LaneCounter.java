package dev.ratelimit.gate;

import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * An exact count that some threads add to without an atomic update, each in a lane that it alone
 * writes. A lane stays with its thread until that has ended.
 */
final class LaneCounter {
  private static final int LANES = 8;

  /** Gives each lane a cache line. */
  private static final int SPACING = 8;

  private final AtomicReferenceArray<@Nullable Ticket> holders = new AtomicReferenceArray<>(LANES);
  private final AtomicLongArray counts = new AtomicLongArray((LANES + 1) * SPACING);
  private final LongAdder withoutLane = new LongAdder();

  /** Stands for a thread, whose tickets are all for one lane. Only that thread may use it. */
  static class Ticket extends WeakReference<Thread> {
    final int lane;
    private final int hash;

    Ticket(Thread thread) {
      super(thread);
      hash = System.identityHashCode(thread);
      lane = hash & (LANES - 1);
    }

    /** Asks for no other thread, since that would keep an ended one from being collected. */
    private boolean isForThreadOf(Ticket other) {
      return hash == other.hash && get() == other.get();
    }

    private boolean hasEnded() {
      Thread thread = get();
      return thread == null || !thread.isAlive();
    }
  }

  void increment() {
    withoutLane.increment();
  }

  void increment(Ticket ticket) {
    if (holdsOrTakesLane(ticket)) {
      int index = indexOf(ticket.lane);
      counts.lazySet(index, counts.get(index) + 1);
    } else {
      withoutLane.increment();
    }
  }

  long sum() {
    long sum = withoutLane.sum();
    for (int lane = 0; lane < LANES; lane++) {
      sum += counts.get(indexOf(lane));
    }
    return sum;
  }

  void freeLanesOfEndedThreads() {
    for (int lane = 0; lane < LANES; lane++) {
      Ticket held = holders.get(lane);
      if (held != null && held.hasEnded()) {
        holders.compareAndSet(lane, held, null);
      }
    }
  }

  boolean holdsOrTakesLane(Ticket ticket) {
    Ticket held = holders.get(ticket.lane);
    return held == ticket
        || ((held == null || held.isForThreadOf(ticket))
            && holders.compareAndSet(ticket.lane, held, ticket));
  }

  /** Keeps clear of the array's length, which all threads read. */
  private static int indexOf(int lane) {
    return (lane + 1) * SPACING;
  }
}
