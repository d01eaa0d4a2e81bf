package com.acme.boxoffice;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;

/** Queries over a pool of 10 connections. A slow one stays in the database until it is let go. */
public final class Reports {
  static final AtomicInteger SLOW_QUERIES = new AtomicInteger();
  static final CompletableFuture<Boolean> FINISHED = new CompletableFuture<>();

  private final DataSource pool;

  Reports() throws ReflectiveOperationException, SQLException {
    Class<?> hikari = Class.forName("com.zaxxer.hikari.HikariDataSource");
    pool = (DataSource) hikari.getConstructor().newInstance();
    hikari.getMethod("setJdbcUrl", String.class).invoke(pool, "jdbc:h2:mem:reports");
    execute("create table sales (id int); insert into sales values (1)");
    execute("create alias dawdle for '" + Reports.class.getName() + ".dawdle'");
  }

  /** The database calls this. */
  public static boolean dawdle() {
    SLOW_QUERIES.incrementAndGet();
    return FINISHED.join();
  }

  void run(boolean slow) throws SQLException {
    execute(slow ? "select dawdle() from sales" : "select id from sales");
  }

  private void execute(String sql) throws SQLException {
    try (Connection connection = pool.getConnection();
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
