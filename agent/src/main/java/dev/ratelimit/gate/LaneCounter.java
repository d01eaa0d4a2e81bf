package dev.ratelimit.gate;

import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * An exact count that some threads add to without an atomic update, each in a lane that it alone
 * writes. A lane stays with its thread until that has ended.
 */
final class LaneCounter {
  private static final int LANES = 8;

  private final AtomicReferenceArray<@Nullable Ticket> holders = new AtomicReferenceArray<>(LANES);
  private final Lane[] lanes = new Lane[LANES];
  private final LongAdder withoutLane = new LongAdder();

  /** Its fields keep the next lane off its cache line. */
  @SuppressWarnings({"serial", "unused"}) // Never serialized.
  static class Lane extends AtomicLong {
    private long p1, p2, p3, p4, p5, p6, p7, p8;

    void increment() {
      lazySet(get() + 1);
    }
  }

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

  LaneCounter() {
    for (int i = 0; i < LANES; i++) {
      lanes[i] = new Lane();
    }
  }

  void add(int count) {
    withoutLane.add(count);
  }

  /** A caller keeps only its first lane at hand, since changing that costs more than it saves. */
  void increment(Caller caller) {
    Lane lane = caller.counter == this ? caller.lane : laneFor(caller.ticket());
    if (lane == null) {
      withoutLane.increment();
      return;
    }
    lane.increment();
    if (caller.counter == null) {
      caller.lane = lane;
      caller.counter = this;
    }
  }

  long sum() {
    long sum = withoutLane.sum();
    for (Lane lane : lanes) {
      sum += lane.get();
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

  /** Returns null if another thread holds the ticket's lane. */
  @Nullable Lane laneFor(Ticket ticket) {
    Ticket held = holders.get(ticket.lane);
    boolean holds =
        held == ticket
            || ((held == null || held.isForThreadOf(ticket))
                && holders.compareAndSet(ticket.lane, held, ticket));
    return holds ? lanes[ticket.lane] : null;
  }
}
