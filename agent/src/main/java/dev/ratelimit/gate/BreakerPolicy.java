package dev.ratelimit.gate;

import dev.ratelimit.gate.Cell.Worth;
import dev.ratelimit.gate.Refusal.Reason;
import dev.ratelimit.limit.Breaker;
import dev.ratelimit.limit.BreakerSettings;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;

/** {@code breaker}: a key whose calls keep failing is refused, but for single probes. */
final class BreakerPolicy extends Policy {
  private final Breaker breaker = new Breaker(() -> ThreadLocalRandom.current().nextDouble());

  @Override
  long barsFor(Cell cell, long now) {
    return breaker.waitFor(now);
  }

  @Override
  Reason reason() {
    return Reason.BREAKER_OPEN;
  }

  @Override
  void started(Cell cell, long now) {
    breaker.started(now, settingsOf(cell));
  }

  @Override
  void ended(Cell cell, long startedAt, long now, Verdict verdict) {
    breaker.ended(startedAt, now, verdict.failed, settingsOf(cell));
  }

  @Override
  Worth worth(Cell cell, long now) {
    if (breaker.idleFrom() <= now) {
      return Worth.IDLE;
    }
    return breaker.isOpen() ? Worth.REFUSED : Worth.LIGHT;
  }

  private static BreakerSettings settingsOf(Cell cell) {
    return Objects.requireNonNull(cell.terms.rule.policies().breaker);
  }
}
