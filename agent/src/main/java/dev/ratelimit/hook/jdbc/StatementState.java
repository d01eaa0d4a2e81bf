package dev.ratelimit.hook.jdbc;

import dev.ratelimit.gate.Limiter;
import dev.ratelimit.gate.Refusal;
import dev.ratelimit.hook.Notes;
import dev.ratelimit.hook.Selection;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What JDBC gives no way to ask a statement: its SQL and its batch. A pool's wrapper and the
 * driver's statement each have their own. Like a statement, it is for one thread at a time.
 */
final class StatementState extends WeakReference<Object> {
  /** Null where the SQL is unknown. */
  @Nullable Prepared prepared;

  /** How many sets of parameters have been added for the prepared SQL. */
  long preparedRows;

  /** The texts that have been added to the batch. */
  @Nullable List<String> batch;

  /** Why the last batch was refused, until the application begins another. */
  @Nullable Refusal refusedBatch;

  /** Whether the SQL was seen at preparation, or has been looked for since. */
  boolean sqlSettled;

  /** False while the batch may hold what was added before the hooks existed. */
  boolean batchSettled;

  /** Whether the statement has been counted as one whose SQL is unknown. */
  boolean countedUnknown;

  /** The one rule that the prepared SQL matches. */
  private @Nullable Limiter only;

  /** The {@link Selection#edition} for which that holds. */
  private @Nullable Object edition;

  private boolean kept;
  private boolean dropped;

  StatementState(Object statement) {
    super(statement);
  }

  /** Returns the rule that the prepared SQL is known to match, if that is the only one. */
  @Nullable Limiter onlyRule(Selection rules) {
    Object currentEdition = rules.edition();
    Limiter known = only;
    if (known == null || edition != currentEdition) {
      known = prepared == null || currentEdition == null ? null : rules.only(prepared.matched);
      if (known != null) {
        only = known;
        edition = currentEdition;
      }
    }
    return known;
  }

  /** The monitor keeps a dropped state out of the map, where it could hide a newer one. */
  synchronized void keepIn(Notes<StatementState> lasting) {
    only = null; // Or a statement that goes idle would keep a removed rule alive.
    Object statement = get();
    if (statement != null && !dropped) {
      kept = true;
      lasting.getOrAdd(statement, () -> this);
    }
  }

  synchronized void dropFrom(Notes<StatementState> lasting) {
    dropped = true;
    Object statement = get();
    if (kept && statement != null) {
      lasting.remove(statement);
    }
  }

  /** Starts afresh, since a cache of statements hands out the same object again. */
  void prepare(Prepared text) {
    sqlSettled = true;
    prepared = text;
    only = null;
    clearBatch();
  }

  void addToBatch(@Nullable String sql) {
    refusedBatch = null;
    if (sql == null) {
      preparedRows++;
    } else {
      batch = batch == null ? new ArrayList<>() : batch;
      batch.add(sql);
    }
  }

  void clearBatch() {
    batchSettled = true;
    refusedBatch = null;
    preparedRows = 0;
    batch = null;
  }
}
