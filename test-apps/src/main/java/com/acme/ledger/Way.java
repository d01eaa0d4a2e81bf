package com.acme.ledger;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;

/** The ways in which JDBC can execute SQL. */
@SuppressWarnings("ImmutableEnumChecker") // The steps are lambdas without state.
public enum Way {
  EXECUTE(Way::plain, Statement::execute),
  EXECUTE_WITH_KEYS(
      Way::plain, (plain, sql) -> plain.execute(sql, Statement.RETURN_GENERATED_KEYS)),
  UPDATE(Way::plain, Statement::executeUpdate),
  UPDATE_WITH_KEYS(
      Way::plain, (plain, sql) -> plain.executeUpdate(sql, Statement.RETURN_GENERATED_KEYS)),
  LARGE_UPDATE(Way::plain, Statement::executeLargeUpdate),
  QUERY(Way::plain, Statement::executeQuery),
  BATCH(Way::plain, (plain, sql) -> plain.executeBatch().length),
  LARGE_BATCH(Way::plain, (plain, sql) -> plain.executeLargeBatch().length),

  PREPARED_EXECUTE(Connection::prepareStatement, prepared(PreparedStatement::execute)),
  PREPARED_UPDATE(Connection::prepareStatement, prepared(PreparedStatement::executeUpdate)),
  PREPARED_UPDATE_WITH_KEYS(
      (connection, sql) -> connection.prepareStatement(sql, Statement.RETURN_GENERATED_KEYS),
      prepared(PreparedStatement::executeUpdate)),
  PREPARED_LARGE_UPDATE(
      Connection::prepareStatement, prepared(PreparedStatement::executeLargeUpdate)),
  PREPARED_QUERY(Connection::prepareStatement, prepared(PreparedStatement::executeQuery)),
  PREPARED_BATCH(Connection::prepareStatement, prepared(batch -> batch.executeBatch().length)),
  PREPARED_LARGE_BATCH(
      Connection::prepareStatement, prepared(batch -> batch.executeLargeBatch().length)),

  CALLABLE(Connection::prepareCall, prepared(PreparedStatement::execute));

  private interface Step<A, B, R> {
    R apply(A on, B with) throws SQLException;
  }

  private interface PreparedStep {
    Object apply(PreparedStatement statement) throws SQLException;
  }

  private final Step<Connection, String, Statement> opener;
  private final Step<Statement, String, Object> executor;

  Way(Step<Connection, String, Statement> opener, Step<Statement, String, Object> executor) {
    this.opener = opener;
    this.executor = executor;
  }

  public boolean isBatch() {
    return name().endsWith("BATCH");
  }

  Statement open(Connection connection, String sql) throws SQLException {
    return opener.apply(connection, sql);
  }

  /** Executes the statement. For a batch, it returns how many update counts there were. */
  Object execute(Statement statement, String sql) throws SQLException {
    return executor.apply(statement, sql);
  }

  private static Statement plain(Connection connection, String unusedSql) throws SQLException {
    return connection.createStatement();
  }

  private static Step<Statement, String, Object> prepared(PreparedStep step) {
    return (statement, sql) -> step.apply((PreparedStatement) statement);
  }
}
