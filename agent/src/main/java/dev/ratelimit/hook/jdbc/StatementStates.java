package dev.ratelimit.hook.jdbc;

import dev.ratelimit.hook.Notes;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The state of each statement. Most are closed a moment after they were made, and an entry in a
 * weak map would cost more than their SQL. So a state begins in a small table, and goes into the
 * map only if its statement is still open when it has to make room.
 *
 * <p>It extends the table rather than holds one, which spares each execution a wait for memory.
 */
@SuppressWarnings("serial") // Never serialized.
final class StatementStates extends AtomicReferenceArray<@Nullable StatementState> {
  private volatile Notes<StatementState> lasting = new Notes<>();

  /** The number of slots is a power of two. */
  StatementStates(int slots) {
    super(slots);
  }

  StatementState of(Object statement) {
    StatementState known = ifRecent(statement);
    return known != null ? known : recall(statement);
  }

  /** Returns the state if it is in the small table, and changes nothing. */
  @Nullable StatementState ifRecent(Object statement) {
    StatementState known = get(slotOf(statement));
    return known != null && known.get() == statement ? known : null;
  }

  private StatementState recall(Object statement) {
    StatementState kept = lasting.get(statement);
    StatementState state = kept == null ? new StatementState(statement) : kept;
    replace(slotOf(statement), state);
    return state;
  }

  @Nullable StatementState ifKnown(Object statement) {
    StatementState recent = ifRecent(statement);
    return recent != null ? recent : lasting.get(statement);
  }

  /** Forgets a statement that can run no more. */
  void closed(Object statement) {
    StatementState known = ifKnown(statement);
    if (known != null) {
      known.dropFrom(lasting);
      compareAndSet(slotOf(statement), known, null);
    }
  }

  /** Lets go of the states of collected statements, whose texts may be huge. */
  void tidy() {
    for (int slot = 0; slot < length(); slot++) {
      if (get(slot) != null) {
        replace(slot, null);
      }
    }
    lasting.tidy();
  }

  /** Drops every state. */
  void forget() {
    for (int slot = 0; slot < length(); slot++) {
      set(slot, null);
    }
    lasting = new Notes<>();
  }

  /** The old state is in the map before it leaves the table, so that it is always in one. */
  private void replace(int slot, @Nullable StatementState next) {
    StatementState old;
    do {
      old = get(slot);
      if (old != null) {
        old.keepIn(lasting);
      }
    } while (!compareAndSet(slot, old, next));
  }

  private int slotOf(Object statement) {
    return System.identityHashCode(statement) & (length() - 1);
  }
}
