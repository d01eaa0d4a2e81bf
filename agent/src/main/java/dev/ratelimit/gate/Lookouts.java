package dev.ratelimit.gate;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * For each call of a key whose end may be told late, what looks whether it has ended. A future runs
 * the application's callbacks before ours, and one that calls again would wait for itself.
 */
final class Lookouts {
  private final Set<Runnable> all = ConcurrentHashMap.newKeySet();

  static void post(Cell cell, Runnable lookout) {
    cell.locked(
        () -> {
          Extras extras = cell.ownExtras();
          extras.lookouts = extras.lookouts == null ? new Lookouts() : extras.lookouts;
          extras.lookouts.all.add(lookout);
        });
  }

  static void dismiss(Cell cell, Runnable lookout) {
    Lookouts lookouts = cell.extras.lookouts;
    if (lookouts != null) {
      lookouts.all.remove(lookout);
    }
  }

  /** Ends the calls that are over, if the claim would be held back. Hold no lock. */
  void lookFor(Claim claim, Clock clock) {
    if (!all.isEmpty() && !isFree(claim, clock.now())) {
      all.forEach(Runnable::run);
    }
  }

  private static boolean isFree(Claim claim, long now) {
    Cell cell = claim.cell;
    cell.lock();
    try {
      return claim.isFree(now);
    } finally {
      cell.held = 0;
    }
  }
}
