package dev.ratelimit.jdbc;

import dev.ratelimit.harness.Launch;

/** What stands between application and driver. Pools validate a connection at each loan. */
enum Pool {
  NONE,
  HIKARI,
  DBCP;

  /** Adds the libraries, and the arguments from which the application gets its connections. */
  void connect(Launch launch, Engine engine, Class<?> suite) {
    String url = engine.prepare(launch, this, suite);
    switch (this) {
      case NONE -> launch.arguments(url);
      case HIKARI ->
          launch
              .libraries(
                  "com.zaxxer:HikariCP:" + (launch.java().version() < 11 ? "4.0.3" : "7.1.0"))
              .options("-Dcom.zaxxer.hikari.aliveBypassWindowMs=-1")
              .arguments(
                  "com.zaxxer.hikari.HikariDataSource",
                  "setJdbcUrl=" + url,
                  "setConnectionTestQuery=" + engine.validationQuery(),
                  "setConnectionInitSql=" + engine.validationQuery());
      case DBCP ->
          launch
              .libraries("org.apache.commons:commons-dbcp2:2.14.0")
              .arguments(
                  "org.apache.commons.dbcp2.BasicDataSource",
                  "setUrl=" + url,
                  // A cached SQLite statement can stay active, and then any cancel() sticks.
                  "setPoolPreparedStatements=" + (engine != Engine.SQLITE),
                  "setValidationQuery=" + engine.validationQuery());
    }
  }

  /** Shrinks the pool, so that a leak stops it and an eviction shows. */
  void keepOneConnection(Launch launch) {
    if (this != NONE) {
      launch.arguments(this == HIKARI ? "setMaximumPoolSize=1" : "setMaxTotal=1");
    }
  }
}
