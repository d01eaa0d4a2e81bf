package dev.ratelimit.gate;

import java.util.Collections;
import java.util.List;
import java.util.concurrent.Semaphore;

/** A shared store, and what cells need in order to use it. */
final class Sharing {
  /** Few enough that calls, which queue behind them, do not time out. */
  private static final int REPORTS_AT_ONCE = 16;

  final SharedStore store;
  final Clock clock;
  private final Timer timer;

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

  /** Tells the store what it has missed or lost of each key, without waiting for the key's call. */
  void catchUp(List<Limiter> limiters) {
    Semaphore room = new Semaphore(REPORTS_AT_ONCE);
    for (Limiter limiter : limiters) {
      if (limiter.rule().policies().shared) {
        limiter.store.forEach(cell -> catchUp(cell, room));
      }
    }
  }

  private void catchUp(Cell cell, Semaphore room) {
    Query report;
    cell.lock();
    try {
      report = cell.share == null || !store.isUp() ? null : cell.share.report(clock.now());
    } finally {
      cell.unlock();
    }
    if (report != null) {
      room.acquireUninterruptibly();
      store.ask(Collections.singletonList(report), room::release);
    }
  }
}
