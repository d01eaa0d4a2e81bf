package dev.ratelimit.hook.jdbc;

import dev.ratelimit.hook.Notes;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The state of each statement. Those in use are found without the bookkeeping of a weak map. */
final class StatementStates {
  private static final int SLOTS = 1_024;

  private final Notes<StatementState> all = new Notes<>();

  /** Threads race for the slots, and one that finds no match there only takes the longer way. */
  private final @Nullable Recent[] recent = new Recent[SLOTS];

  StatementState of(Object statement) {
    int slot = System.identityHashCode(statement) & (SLOTS - 1);
    Recent known = recent[slot];
    if (known == null || known.get() != statement) {
      known = new Recent(statement, all.getOrAdd(statement, StatementState::new));
      recent[slot] = known;
    }
    return known.state;
  }

  /** Lets go of the states of collected statements, whose texts may be huge. */
  void tidy() {
    Arrays.fill(recent, null);
    all.tidy();
  }

  private static final class Recent extends WeakReference<Object> {
    final StatementState state;

    Recent(Object statement, StatementState state) {
      super(statement);
      this.state = state;
    }
  }
}
