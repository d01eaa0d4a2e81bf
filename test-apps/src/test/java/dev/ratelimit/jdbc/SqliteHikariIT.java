package dev.ratelimit.jdbc;

import dev.ratelimit.harness.OnJava;

@OnJava({8, 25})
class SqliteHikariIT extends JdbcContract {
  SqliteHikariIT() {
    super(Engine.SQLITE, Pool.HIKARI);
  }
}
