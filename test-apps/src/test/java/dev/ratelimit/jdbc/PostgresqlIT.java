package dev.ratelimit.jdbc;

import dev.ratelimit.harness.OnJava;

@OnJava({8, 25})
class PostgresqlIT extends ProcedureContract {
  PostgresqlIT() {
    super(Engine.POSTGRESQL, Pool.NONE);
  }
}
