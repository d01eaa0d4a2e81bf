package dev.ratelimit.jdbc;

import dev.ratelimit.harness.OnJava;

@OnJava({8, 25})
class SqliteDbcpIT extends JdbcContract {
  SqliteDbcpIT() {
    super(Engine.SQLITE, Pool.DBCP);
  }
}
