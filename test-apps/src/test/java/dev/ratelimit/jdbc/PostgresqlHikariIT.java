package dev.ratelimit.jdbc;

import dev.ratelimit.harness.OnJava;

@OnJava({8, 25})
class PostgresqlHikariIT extends ProcedureContract {
  PostgresqlHikariIT() {
    super(Engine.POSTGRESQL, Pool.HIKARI);
  }
}
