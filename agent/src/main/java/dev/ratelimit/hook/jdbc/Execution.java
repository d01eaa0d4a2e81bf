package dev.ratelimit.hook.jdbc;

import dev.ratelimit.kind.jdbc.JdbcCall;
import dev.ratelimit.kind.jdbc.Sql;
import dev.ratelimit.rule.Rule;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A statement that is about to run. It asks the driver only what a rule turns out to need. */
final class Execution implements JdbcCall {
  private final Statement statement;
  private Sql sql;
  private long size = 1;
  private @Nullable String url;
  private boolean askedForUrl;

  Execution(Statement statement, Sql sql) {
    this.statement = statement;
    this.sql = sql;
  }

  /** Stands for a part of its batch from now on. */
  void become(Sql text, long times) {
    sql = text;
    size = times;
  }

  @Override
  public Sql sql() {
    return sql;
  }

  @Override
  public long size() {
    return size;
  }

  boolean wasAskedForUrl() {
    return askedForUrl;
  }

  @Override
  public @Nullable String rawUrl() {
    askedForUrl = true;
    try {
      if (url == null) {
        Connection connection = statement.getConnection();
        DatabaseMetaData about = connection == null ? null : connection.getMetaData();
        url = about == null ? null : about.getURL();
      }
      return url;
    } catch (SQLException closed) {
      return null;
    }
  }

  @Override
  public long timeout() {
    try {
      int seconds = statement.getQueryTimeout();
      return seconds > 0 ? TimeUnit.SECONDS.toNanos(seconds) : Rule.FOREVER;
    } catch (SQLException closedOrUnsupported) {
      return Rule.FOREVER;
    }
  }
}
