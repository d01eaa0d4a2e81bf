package dev.ratelimit.hook.jdbc;

import dev.ratelimit.gate.Caller;
import dev.ratelimit.gate.Refusal;
import dev.ratelimit.gate.Visit;
import dev.ratelimit.hook.Notes;
import dev.ratelimit.hook.Selection;
import dev.ratelimit.hook.Site;
import dev.ratelimit.hook.Toolkit;
import dev.ratelimit.kind.jdbc.Sql;
import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.sql.Statement;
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

  private final Toolkit kit;
  private final Selection rules;
  private final Notes<StatementState> states = new Notes<>();

  Statements(Toolkit kit, Selection rules) {
    this.kit = kit;
    this.rules = rules;
  }

  Object prepare(String sql) {
    return kit.exit(
        null,
        (statement, thrown) -> {
          if (statement != null) {
            stateOf(statement).prepare(sql);
          }
        });
  }

  /** Applies a change to the batch once the driver has accepted it. */
  @Nullable Object changeBatch(
      Caller caller, Statement statement, Consumer<StatementState> change) {
    StatementState state = stateOf(statement);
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
    if (caller.inside(Execution.class) != null) {
      return null;
    }
    Sql sql = text != null ? Sql.of(text) : stateOf(statement).prepared(mayWrite);
    Execution execution = new Execution(statement, sql);
    Visit visit = kit.gate.begin(caller, execution);
    if (sql.isGated()) {
      rules.claim(visit, execution);
    }
    Refusal refusal = visit.enter(execution, statement);
    if (refusal == null) {
      return visit;
    }
    visit.end();
    return new SQLTransientException(refusal.message(), SQL_STATE);
  }

  @Nullable Object executeBatch(Caller caller, Statement statement) {
    StatementState state = stateOf(statement);
    if (state.refusedBatch != null) {
      return batchFailure(
          state.refusedBatch, ". The batch was cleared: add its statements again to retry");
    }
    if (caller.inside(Execution.class) != null) {
      state.clearBatch();
      return null;
    }
    Execution execution = new Execution(statement, state.prepared(true));
    Shares shares = new Shares(rules.limiters(), execution);
    Visit visit = kit.gate.begin(caller, execution);
    if (state.preparedRows > 0) {
      shares.add(state.prepared(true), state.preparedRows);
    }
    if (state.batch != null) {
      state.batch.forEach(text -> shares.add(Sql.of(text), 1));
    }
    state.clearBatch();
    shares.claim(visit);
    Refusal refusal = visit.enter(execution, statement);
    if (refusal == null) {
      return visit;
    }
    visit.end();
    return (Supplier<?>) () -> failBatch(statement, state, refusal);
  }

  void tidy() {
    states.tidy();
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

  private StatementState stateOf(Object statement) {
    return states.getOrAdd(statement, StatementState::new);
  }
}
