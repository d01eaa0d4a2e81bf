package dev.ratelimit.gate;

import dev.ratelimit.gate.Cell.Worth;
import dev.ratelimit.limit.AdaptiveLimit;
import java.util.concurrent.TimeUnit;

/** {@code concurrency = adaptive}. */
final class AdaptivePolicy extends Policy {
  /** What has been learned of a key is kept through this much silence. */
  private static final long MEMORY = TimeUnit.MINUTES.toNanos(10);

  private final AdaptiveLimit limit = new AdaptiveLimit();
  private long idleFrom = Long.MIN_VALUE;

  @Override
  int concurrency() {
    return limit.limit();
  }

  @Override
  void full(Cell cell, long now) {
    if (limit.heldBack(now)) {
      cell.wakeFirst();
    }
  }

  @Override
  void started(Cell cell, long now) {
    limit.started(cell.extras.inProgress);
    idleFrom = now + MEMORY;
  }

  @Override
  void ended(Cell cell, long startedAt, long now, Verdict verdict) {
    limit.ended(startedAt, now, verdict.failed);
  }

  @Override
  Worth worth(Cell cell, long now) {
    return idleFrom <= now ? Worth.IDLE : Worth.LIGHT;
  }
}
