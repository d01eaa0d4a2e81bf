package dev.ratelimit.gate;

import dev.ratelimit.gate.Cell.Worth;
import dev.ratelimit.gate.Refusal.Reason;

/** {@code block-for}: a key that its limit has refused stays refused. Trying on adds no time. */
final class BlockPolicy extends Policy {
  private boolean blocked;
  private long since;

  @Override
  long barsFor(Cell cell, long now) {
    return blocked ? Math.max(0, since + cell.terms.rule.policies().blockFor - now) : 0;
  }

  @Override
  Reason reason() {
    return Reason.BLOCKED;
  }

  @Override
  void overLimit(Cell cell, long now) {
    if (barsFor(cell, now) == 0) {
      blocked = true;
      since = now;
    }
  }

  @Override
  Worth worth(Cell cell, long now) {
    return barsFor(cell, now) > 0 ? Worth.REFUSED : Worth.IDLE;
  }
}
