package dev.ratelimit.gate;

import dev.ratelimit.gate.Refusal.Reason;
import dev.ratelimit.rule.Policies;
import java.util.IntSummaryStatistics;
import java.util.function.Consumer;

/** What a rule's policies are doing to its keys at one moment. */
public final class Census {
  public long blocked;
  public long openBreakers;

  /** Counts each server apart. */
  public long paused;

  /** The concurrencies that keys have found for themselves. */
  public final IntSummaryStatistics adaptiveLimits = new IntSummaryStatistics();

  private Census() {}

  /** Visits each key of a rule that has such policies. */
  public static Census of(Gate gate, Limiter limiter) {
    Census census = new Census();
    long now = gate.clock.now();
    Consumer<Cell> visit = cell -> cell.locked(() -> census.count(cell, now));
    Policies policies = limiter.rule().policies();
    if (policies.blockFor > 0 || policies.breaker != null || policies.isAnyAdaptive()) {
      limiter.store.forEach(visit);
    }
    if (limiter.pauses != null) {
      limiter.pauses.store.forEach(visit);
    }
    return census;
  }

  private void count(Cell cell, long now) {
    Policy bar = cell.barredBy(now);
    Reason reason = bar == null ? null : bar.reason();
    blocked +=
        reason == Reason.BLOCKED || (cell.share() != null && cell.share().isBlocked(now)) ? 1 : 0;
    openBreakers += reason == Reason.BREAKER_OPEN ? 1 : 0;
    paused += reason == Reason.PAUSED ? 1 : 0;
    if (cell.terms.adaptive) {
      adaptiveLimits.accept(cell.concurrency());
    }
  }
}
