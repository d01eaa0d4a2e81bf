package dev.ratelimit.hook.jdbc;

import dev.ratelimit.hook.Notes;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The state of each statement. Most are closed a moment after they were made, and an entry in a
 * weak map would cost more than their SQL. So a state begins in a small table, and goes into the
 * map only if its statement is still open when it has to make room.
 */
final class StatementStates {
  private final Notes<StatementState> lasting = new Notes<>();
  private final AtomicReferenceArray<@Nullable Recent> recent;

  /** The number of slots is a power of two. */
  StatementStates(int slots) {
    recent = new AtomicReferenceArray<>(slots);
  }

  StatementState of(Object statement) {
    Recent known = recentOf(statement);
    return known != null ? known.state : recall(statement);
  }

  private StatementState recall(Object statement) {
    StatementState kept = lasting.get(statement);
    StatementState state = kept == null ? new StatementState() : kept;
    replace(slotOf(statement), new Recent(statement, state));
    return state;
  }

  boolean isRecent(Object statement) {
    return recentOf(statement) != null;
  }

  /** Spares the map a statement that can run no more. */
  void closed(Object statement) {
    Recent known = recentOf(statement);
    if (known != null) {
      known.drop();
      recent.compareAndSet(slotOf(statement), known, null);
    }
  }

  /** Lets go of the states of collected statements, whose texts may be huge. */
  void tidy() {
    for (int slot = 0; slot < recent.length(); slot++) {
      if (recent.get(slot) != null) {
        replace(slot, null);
      }
    }
    lasting.tidy();
  }

  /** The old state is in the map before it leaves the table, so that it is always in one. */
  private void replace(int slot, @Nullable Recent next) {
    Recent old;
    do {
      old = recent.get(slot);
      if (old != null) {
        old.keepIn(lasting);
      }
    } while (!recent.compareAndSet(slot, old, next));
  }

  private @Nullable Recent recentOf(Object statement) {
    Recent known = recent.get(slotOf(statement));
    return known != null && known.get() == statement ? known : null;
  }

  private int slotOf(Object statement) {
    return System.identityHashCode(statement) & (recent.length() - 1);
  }

  /** Its monitor keeps a dropped state out of the map, where it could hide a newer one. */
  private static final class Recent extends WeakReference<Object> {
    final StatementState state;
    private boolean dropped;

    Recent(Object statement, StatementState state) {
      super(statement);
      this.state = state;
    }

    synchronized void keepIn(Notes<StatementState> lasting) {
      Object statement = get();
      if (statement != null && !dropped) {
        lasting.getOrAdd(statement, () -> state);
      }
    }

    synchronized void drop() {
      dropped = true;
    }
  }
}
