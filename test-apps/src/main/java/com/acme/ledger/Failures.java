package com.acme.ledger;

import java.sql.SQLException;

/** Looks through the exceptions of frameworks. */
final class Failures {
  private Failures() {}

  /** Returns an exception with the SQLState and message of the cause, if the database is that. */
  static RuntimeException ofDatabase(RuntimeException wrapper) {
    for (Throwable cause = wrapper; cause != null; cause = cause.getCause()) {
      if (cause instanceof SQLException) {
        String state = ((SQLException) cause).getSQLState();
        return new IllegalStateException(state + " " + cause.getMessage(), wrapper);
      }
    }
    return wrapper;
  }
}
