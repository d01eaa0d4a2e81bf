package dev.ratelimit.hook.jdbc;

import dev.ratelimit.gate.Refusal;
import dev.ratelimit.kind.jdbc.Sql;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What JDBC gives no way to ask a statement: its SQL and its batch. A pool's wrapper and the
 * driver's statement each have their own. Like a statement, it is for one thread at a time.
 */
final class StatementState {
  private @Nullable String preparedText;

  /** Kept here because a huge text is in no cache, and would be lexed at each execution. */
  private @Nullable Sql prepared;

  /** How many sets of parameters have been added for the prepared SQL. */
  long preparedRows;

  /** The texts that have been added to the batch. */
  @Nullable List<String> batch;

  /** Why the last batch was refused, until the application begins another. */
  @Nullable Refusal refusedBatch;

  void prepare(String text) {
    preparedText = text;
    prepared = null;
  }

  /** Returns the prepared SQL or, where its preparation was not seen, a read or a write. */
  Sql prepared(boolean mayWrite) {
    if (prepared == null && preparedText != null) {
      prepared = Sql.of(preparedText);
    }
    return prepared != null ? prepared : Sql.unknown(mayWrite);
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
    refusedBatch = null;
    preparedRows = 0;
    batch = null;
  }
}
