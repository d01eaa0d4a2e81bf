package dev.ratelimit.jdbc;

import dev.ratelimit.harness.OnJava;

@OnJava({8, 25})
class PostgresqlDbcpIT extends ProcedureContract {
  PostgresqlDbcpIT() {
    super(Engine.POSTGRESQL, Pool.DBCP);
  }
}
