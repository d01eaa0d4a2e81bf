package dev.ratelimit.redis;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;

/**
 * Takes errands to a master, one script call at a time. All that gather while it is away go in the
 * next, in order, which spares Redis much of its work. It never waits to fill up.
 */
final class Shuttle {
  /** So that one script keeps a server busy for no more than a few milliseconds. */
  private static final int SEATS = 200;

  private final Queue<Errand> waiting = new ConcurrentLinkedQueue<>();
  private final AtomicBoolean away = new AtomicBoolean();

  /** Runs the script on some errands, and then the second argument. */
  private final BiConsumer<List<Errand>, Runnable> trip;

  Shuttle(BiConsumer<List<Errand>, Runnable> trip) {
    this.trip = trip;
  }

  void take(Errand errand) {
    waiting.add(errand);
    leave();
  }

  private void leave() {
    while (!waiting.isEmpty() && away.compareAndSet(false, true)) {
      List<Errand> aboard = new ArrayList<>();
      for (Errand next; aboard.size() < SEATS && (next = waiting.poll()) != null; ) {
        aboard.add(next);
      }
      if (aboard.isEmpty()) {
        away.set(false);
      } else {
        trip.accept(aboard, this::comeBack);
      }
    }
  }

  private void comeBack() {
    away.set(false);
    leave();
  }
}
