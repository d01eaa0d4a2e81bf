package dev.ratelimit.jdbc;

import dev.ratelimit.harness.OnJava;

@OnJava({8, 25})
class H2HikariIT extends ProcedureContract {
  H2HikariIT() {
    super(Engine.H2, Pool.HIKARI);
  }
}
