package dev.ratelimit.jdbc;

import dev.ratelimit.harness.OnJava;

@OnJava({8, 25})
class SqliteIT extends JdbcContract {
  SqliteIT() {
    super(Engine.SQLITE, Pool.NONE);
  }
}
