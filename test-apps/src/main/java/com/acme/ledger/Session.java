package com.acme.ledger;

import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A connection with one statement, which another thread can watch, cancel or interrupt. */
final class Session implements AutoCloseable {
  final Connection connection;
  final Statement statement;
  private final Way way;
  private final String sql;
  private volatile @Nullable Thread executing;

  Session(Connection connection, Way way, String sql) throws SQLException {
    this.connection = connection;
    this.way = way;
    this.sql = sql;
    this.statement = way.open(connection, sql);
  }

  void addBatch(int size) throws SQLException {
    for (int i = 0; i < size; i++) {
      if (statement instanceof PreparedStatement) {
        if (sql.contains("?")) {
          ((PreparedStatement) statement).setInt(1, 1);
        }
        ((PreparedStatement) statement).addBatch();
      } else {
        statement.addBatch(sql);
      }
    }
  }

  /** Returns {@code done}, with the number of update counts for a batch, or what was thrown. */
  String execute() {
    executing = Thread.currentThread();
    try {
      Object result = way.execute(statement, sql);
      if (Boolean.TRUE.equals(result)) {
        // Left open on a cached statement, it would keep SQLite's connection busy.
        statement.getResultSet().close();
      }
      return way.isBatch() ? "done " + result : "done";
    } catch (SQLException e) {
      return describe(e) + (Thread.interrupted() ? " (still interrupted)" : "");
    } finally {
      executing = null;
    }
  }

  boolean isParked() {
    Thread thread = executing;
    return thread != null && thread.getState().name().endsWith("WAITING");
  }

  void interrupt() {
    Thread thread = executing;
    if (thread != null) {
      thread.interrupt();
    }
  }

  @Override
  public void close() throws SQLException {
    try (Connection closedLast = connection;
        Statement closedFirst = statement) {
      // H2 keeps a statement's timeout on the connection, which a pool would hand on.
      closedFirst.setQueryTimeout(0);
      if (!closedLast.getAutoCommit()) {
        closedLast.rollback();
      }
    }
  }

  private static String describe(SQLException e) {
    String counts =
        e instanceof BatchUpdateException
            ? Arrays.toString(((BatchUpdateException) e).getUpdateCounts())
            : "";
    return e.getClass().getName() + counts + " " + e.getSQLState() + " " + e.getMessage();
  }
}
