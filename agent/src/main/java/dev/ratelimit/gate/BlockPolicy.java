package dev.ratelimit.gate;

import dev.ratelimit.gate.Cell.Worth;
import dev.ratelimit.gate.Refusal.Reason;

/** {@code block-for}: a key that its limit has refused stays refused. Trying on adds no time. */
final class BlockPolicy extends Policy {
  private long since;

  /** A reload can shorten a block. To lengthen it would bring back those that have ended. */
  private long length;

  @Override
  long barsFor(Cell cell, long now) {
    long lasts = Math.min(length, cell.terms.rule.policies().blockFor);
    return lasts == 0 ? 0 : Math.max(0, since + lasts - now);
  }

  @Override
  Reason reason() {
    return Reason.BLOCKED;
  }

  @Override
  void overLimit(Cell cell, long now) {
    if (barsFor(cell, now) == 0) {
      block(cell, now, cell.terms.rule.policies().blockFor);
    }
  }

  @Override
  long blockedFor(Cell cell, long now) {
    return barsFor(cell, now);
  }

  @Override
  void block(Cell cell, long now, long left) {
    length = cell.terms.rule.policies().blockFor;
    since = now + (left - length);
  }

  @Override
  Worth worth(Cell cell, long now) {
    return barsFor(cell, now) > 0 ? Worth.REFUSED : Worth.IDLE;
  }
}
