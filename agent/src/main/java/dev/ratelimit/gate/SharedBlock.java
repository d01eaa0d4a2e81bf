package dev.ratelimit.gate;

import org.jspecify.annotations.Nullable;

/** What this JVM knows of a shared key's block. Hold the cell's lock. */
final class SharedBlock {
  private final Cell cell;
  private long since;
  private long length;

  /** What last told the store of the block. Without an answer, the store may not have heard. */
  private @Nullable Query telling;

  SharedBlock(Cell cell) {
    this.cell = cell;
  }

  /** Returns the nanoseconds that are left, which a reload can shorten. */
  long left(long now) {
    long lasts = Math.min(length, cell.terms.rule.policies().blockFor);
    return lasts == 0 ? 0 : Math.max(0, since + lasts - now);
  }

  void learn(long now, long left) {
    length = left == 0 ? 0 : cell.terms.rule.policies().blockFor;
    since = now + left - length;
    telling = null;
  }

  boolean isUntold(long now) {
    return telling != null && telling.answer == null && left(now) > 0;
  }

  void tell(Sharing sharing, long now) {
    Query query =
        new Query(Query.Action.BLOCK, cell.terms.rule, cell.key, cell.terms.limits, left(now));
    telling = query;
    sharing.tell(query);
  }
}
