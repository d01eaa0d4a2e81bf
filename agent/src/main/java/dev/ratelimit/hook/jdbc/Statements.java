package dev.ratelimit.hook.jdbc;

import static java.util.Objects.requireNonNull;

import dev.ratelimit.gate.Caller;
import dev.ratelimit.gate.Refusal;
import dev.ratelimit.gate.Visit;
import dev.ratelimit.hook.Selection;
import dev.ratelimit.hook.Site;
import dev.ratelimit.hook.Toolkit;
import dev.ratelimit.kind.jdbc.Sql;
import java.sql.BatchUpdateException;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Follows statements from preparation to execution. The outermost layer decides, so a refusal never
 * passes through a pool, which might take it for a broken connection.
 */
final class Statements {
  /** PostgreSQL's "configuration limit exceeded", which no pool takes for a lost connection. */
  private static final String SQL_STATE = "53400";

  private static final int RECENT_STATEMENTS = 1_024;

  private final Toolkit kit;
  final Selection rules;
  private volatile @Nullable Long lastRefusedBatch;
  private final Recovery recovery;
  private final LongAdder unknown;
  private final Prepared.Latest latest = new Prepared.Latest();
  final StatementStates states = new StatementStates(RECENT_STATEMENTS);

  Statements(Toolkit kit, Selection rules, LongAdder unknown) {
    this.unknown = unknown;
    this.recovery = new Recovery(kit.mirror);
    this.kit = kit;
    this.rules = rules;
  }

  Object prepare(String sql) {
    return kit.exit(
        null,
        (statement, thrown) -> {
          if (statement != null) {
            states.of(statement).prepare(latest.of(sql));
          }
        });
  }

  @Nullable Object close(Statement statement) {
    if (states.ifKnown(statement) == null) {
      return null;
    }
    return kit.exit(
        null,
        (nothing, thrown) -> {
          if (isClosed(statement)) {
            states.closed(statement);
          }
        });
  }

  /** Some wrappers ignore {@code close}, and drivers older than JDBC 4 cannot tell. */
  private static boolean isClosed(Statement statement) {
    try {
      return statement.isClosed();
    } catch (SQLException | RuntimeException | AbstractMethodError cannotTell) {
      return false;
    }
  }

  /** Applies a change to the batch once the driver has accepted it. */
  @Nullable Object changeBatch(
      Caller caller, Statement statement, Consumer<StatementState> change) {
    StatementState state = states.of(statement);
    if (caller.inside(StatementState.class) == state) {
      return null; // A call of the superclass.
    }
    return kit.exit(
        kit.gate.begin(caller, state),
        (result, thrown) -> {
          if (thrown == null) {
            change.accept(state);
          }
        });
  }

  /**
   * Decides on a single statement.
   *
   * @param text null for the SQL that was prepared
   * @param mayWrite how to class the statement if its SQL is unknown
   */
  @Nullable Object execute(
      Caller caller, Statement statement, @Nullable String text, boolean mayWrite) {
    if (isExempt(caller)) {
      return null;
    }
    StatementState state = text == null ? states.of(statement) : null;
    if (state != null && !state.sqlSettled && isClosed(statement)) {
      return null; // Its state went when it was closed, and the driver will refuse it.
    }
    Sql sql = state != null ? prepared(statement, state, mayWrite) : Sql.of(requireNonNull(text));
    Execution execution = new Execution(statement, sql);
    Visit visit = kit.gate.begin(caller, Mark.EXEMPT);
    if (sql.isGated()) {
      claim(visit, execution, state == null ? null : state.prepared);
    }
    Refusal refusal = visit.enter(execution, statement);
    if (refusal == null) {
      return admitted(visit);
    }
    visit.end();
    return new SQLTransientException(refusal.message(), SQL_STATE);
  }

  @Nullable Object executeBatch(Caller caller, Statement statement) {
    StatementState state = states.of(statement);
    if (state.refusedBatch != null) {
      return batchFailure(
          state.refusedBatch, ". The batch was cleared: add its statements again to retry");
    }
    if (!state.batchSettled && isClosed(statement)) {
      return null;
    }
    if (isExempt(caller)) {
      state.clearBatch();
      return null;
    }
    Execution execution = new Execution(statement, Sql.unknown(true));
    Shares shares = new Shares(rules, execution);
    Visit visit = kit.gate.begin(caller, Mark.EXEMPT);
    if (!state.batchSettled) {
      addUnseen(statement, state, shares);
    }
    if (state.preparedRows > 0) {
      shares.add(prepared(statement, state, true), state.preparedRows);
    }
    if (state.batch != null) {
      state.batch.forEach(text -> shares.add(Sql.of(text), 1));
    }
    state.clearBatch();
    shares.claim(visit);
    Refusal refusal = visit.enter(execution, statement);
    if (refusal == null) {
      return admitted(visit);
    }
    visit.end();
    lastRefusedBatch = System.nanoTime();
    return (Supplier<?>) () -> failBatch(statement, state, refusal);
  }

  /** Prepared SQL matches the same rules each time, unless the driver's answers have a say. */
  private void claim(Visit visit, Execution execution, @Nullable Prepared prepared) {
    if (prepared == null) {
      rules.claim(visit, execution);
      return;
    }
    Selection.Matched matched = rules.claim(visit, execution, prepared.matched);
    prepared.matched = execution.wasAskedForUrl() ? null : matched;
  }

  private Object admitted(Visit visit) {
    return visit.awaitsEnd() ? kit.reporting(visit) : visit;
  }

  /**
   * Returns whether a refused batch may yet be executed again, which must fail with no rule too.
   */
  boolean mayBeRetried() {
    Long last = lastRefusedBatch;
    return last != null && System.nanoTime() - last < TimeUnit.HOURS.toNanos(1);
  }

  private static boolean isExempt(Caller caller) {
    return caller.inside(Mark.class) != null;
  }

  private Sql prepared(Statement statement, StatementState state, boolean mayWrite) {
    if (!state.sqlSettled) {
      String text = recovery.preparedSql(statement);
      state.prepared = text == null ? null : latest.of(text);
      state.sqlSettled = true;
    }
    return state.prepared != null ? state.prepared.sql() : unknown(state, mayWrite);
  }

  private Sql unknown(StatementState state, boolean mayWrite) {
    if (!state.countedUnknown) {
      state.countedUnknown = true;
      unknown.increment();
    }
    return Sql.unknown(mayWrite);
  }

  /** Adds what the batch held before the hooks existed. One that cannot be read is never free. */
  private void addUnseen(Statement statement, StatementState state, Shares shares) {
    if (statement instanceof PreparedStatement) {
      Integer rows = recovery.batchedRows(statement);
      state.preparedRows = Math.max(state.preparedRows, rows == null ? 1 : rows);
      return;
    }
    List<?> texts = recovery.batchedTexts(statement);
    int seen = state.batch == null ? 0 : state.batch.size();
    if (texts != null) {
      for (Object text : texts.subList(0, Math.max(0, texts.size() - seen))) {
        shares.add(Sql.of(text.toString()), 1);
      }
    } else if (seen == 0) {
      shares.add(unknown(state, true), 1);
    }
  }

  /** Runs as the application's code, so that the hooks of inner layers see the batch cleared. */
  private static Object failBatch(Statement statement, StatementState state, Refusal refusal) {
    SQLException failure = batchFailure(refusal, "");
    try {
      statement.clearBatch();
    } catch (SQLException closedMeanwhile) {
      failure.addSuppressed(closedMeanwhile);
    }
    state.refusedBatch = refusal;
    throw Site.<RuntimeException>undeclared(failure);
  }

  private static SQLException batchFailure(Refusal refusal, String advice) {
    return new BatchUpdateException(refusal.message() + advice, SQL_STATE, new int[0]);
  }
}
