package dev.ratelimit.jdbc;

import com.acme.ledger.Ledger;
import dev.ratelimit.harness.Launch;

/** A database and its driver. Each waits two minutes for a lock. */
enum Engine {
  H2("org.h2.jdbc.JdbcConnection"),
  SQLITE("org.sqlite.SQLiteConnection"),
  POSTGRESQL("org.postgresql.PGConnection"),
  MARIADB("org.mariadb.jdbc.Connection");

  final String connectionClass;

  Engine(String connectionClass) {
    this.connectionClass = connectionClass;
  }

  /**
   * Adds the driver and returns a URL. The pools share out the drivers' ways to speed up batches.
   */
  String prepare(Launch launch, Pool pool, Class<?> suite) {
    int java = launch.java().version();
    return switch (this) {
      case H2 -> {
        launch.libraries("com.h2database:h2:" + (java < 11 ? "2.2.224" : "2.5.252"));
        yield "jdbc:h2:mem:ledger;DB_CLOSE_DELAY=-1;LOCK_TIMEOUT=120000";
      }
      case SQLITE -> {
        launch.libraries("org.xerial:sqlite-jdbc:3.54.1.0");
        launch.options("-Dorg.sqlite.tmpdir=" + launch.directory());
        if (java >= 17) {
          launch.options("--enable-native-access=ALL-UNNAMED");
        }
        yield "jdbc:sqlite:ledger.db?busy_timeout=120000&journal_mode=WAL&synchronous=OFF";
      }
      case POSTGRESQL -> {
        launch.libraries("org.postgresql:postgresql:42.7.15");
        yield "jdbc:postgresql://127.0.0.1:%d/postgres?user=ledger&sslmode=disable%s"
            .formatted(
                Servers.postgresql(suite), pool == Pool.NONE ? "" : "&reWriteBatchedInserts=true");
      }
      case MARIADB -> {
        launch.libraries("org.mariadb.jdbc:mariadb-java-client:3.5.11");
        yield "jdbc:mariadb://127.0.0.1:%d/ledger?user=ledger%s"
            .formatted(
                Servers.mariadb(suite),
                switch (pool) {
                  case NONE -> "";
                  case HIKARI -> "&useServerPrepStmts=true&useBulkStmts=true";
                  case DBCP -> "&rewriteBatchedStatements=true";
                });
      }
    };
  }

  /** Returns a query that reads a table, so that only its caller marks it as a pool's own. */
  String validationQuery() {
    return switch (this) {
      case H2, MARIADB -> "SELECT count(*) FROM information_schema.schemata";
      case SQLITE -> "SELECT count(*) FROM sqlite_master";
      case POSTGRESQL -> "SELECT count(*) FROM pg_am";
    };
  }

  /** Returns SQL that defines {@code get_called()} to add a row to {@code called}. */
  String procedure() {
    String insert = "INSERT INTO called VALUES (1)";
    return switch (this) {
      case H2 -> "CREATE ALIAS get_called FOR '" + Ledger.class.getName() + ".insertIntoCalled'";
      case POSTGRESQL ->
          "CREATE OR REPLACE FUNCTION get_called() RETURNS void LANGUAGE sql AS '" + insert + "'";
      case MARIADB -> "CREATE OR REPLACE PROCEDURE get_called() " + insert;
      case SQLITE -> throw new IllegalStateException("SQLite has no stored procedures");
    };
  }
}
