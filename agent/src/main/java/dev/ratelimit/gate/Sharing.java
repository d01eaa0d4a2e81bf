package dev.ratelimit.gate;

import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;

/** A shared store, and what cells need in order to use it. */
final class Sharing {
  /** Few enough that calls, which queue behind them, do not time out. */
  private static final int REPORTS_AT_ONCE = 16;

  final SharedStore store;
  final Clock clock;
  private final Timer timer;

  /** They are of permits that the store has granted, so an outage adds only so many. */
  private final Queue<Query> heldRefunds = new ConcurrentLinkedQueue<>();

  Sharing(SharedStore store, Clock clock, Timer timer) {
    this.store = store;
    this.clock = clock;
    this.timer = timer;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // It is never cancelled.
  void afterShelfLife(Runnable step) {
    timer.after(Stock.SHELF_LIFE, step);
  }

  /** Sends a query whose answer nobody needs. It is lost if the store is down. */
  void tell(Query query) {
    store.ask(Collections.singletonList(query), () -> {});
  }

  /** Sends a refund now, or once the store is back. */
  void refund(Query refund) {
    if (store.isUp()) {
      tell(refund);
      return;
    }
    heldRefunds.add(refund);
    // The store may have come back, and been caught up, since it was found down.
    if (store.isUp() && heldRefunds.remove(refund)) {
      tell(refund);
    }
  }

  /** Tells the store what it has missed or lost of each key, without waiting for the key's call. */
  void catchUp(List<Limiter> limiters) {
    Semaphore room = new Semaphore(REPORTS_AT_ONCE);
    for (Query refund; store.isUp() && (refund = heldRefunds.poll()) != null; ) {
      room.acquireUninterruptibly();
      store.ask(Collections.singletonList(refund), room::release);
    }
    for (Limiter limiter : limiters) {
      if (limiter.rule().policies().shared) {
        limiter.store.forEach(cell -> catchUp(cell, room));
      }
    }
  }

  private void catchUp(Cell cell, Semaphore room) {
    room.acquireUninterruptibly();
    cell.locked(
        () -> {
          Share share = cell.share();
          long now = clock.now();
          if (share != null
              && share.store().isUp()
              && share.isAhead(now)
              && cell.worth(now) != Cell.Worth.IDLE) {
            share.report(now, room::release);
          } else {
            room.release();
          }
        });
  }

  /** The thread that hears of a failure may hold a cell's lock, so the timer deals with it. */
  @SuppressWarnings("FutureReturnValueIgnored") // It is never cancelled.
  void report(Query report, Runnable whenDone, Runnable ifUnanswered) {
    store.ask(
        Collections.singletonList(report),
        () -> {
          whenDone.run();
          if (report.answer == null) {
            timer.after(0, ifUnanswered);
          }
        });
  }
}
