package dev.ratelimit.gate;

import dev.ratelimit.gate.Cell.Worth;
import dev.ratelimit.gate.Refusal.Reason;
import java.util.concurrent.TimeUnit;

/**
 * A server's {@code Retry-After}. Its cell is one of a server and a key, apart from the rule's own,
 * so that calls to other servers do not stand behind those that wait here.
 */
final class PausePolicy extends Policy {
  private static final long LONGEST = TimeUnit.MINUTES.toNanos(5);

  private long until = Long.MIN_VALUE;

  @Override
  long barsFor(Cell cell, long now) {
    return until > now ? until - now : 0;
  }

  @Override
  Reason reason() {
    return Reason.PAUSED;
  }

  @Override
  void ended(Cell cell, long startedAt, long now, Verdict verdict) {
    if (verdict.pause > 0) {
      until = Math.max(until, now + Math.min(verdict.pause, LONGEST));
    }
  }

  @Override
  Worth worth(Cell cell, long now) {
    return until > now ? Worth.REFUSED : Worth.IDLE;
  }
}
