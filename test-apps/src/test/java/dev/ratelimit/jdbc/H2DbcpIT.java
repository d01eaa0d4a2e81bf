package dev.ratelimit.jdbc;

import dev.ratelimit.harness.OnJava;

@OnJava({8, 25})
class H2DbcpIT extends ProcedureContract {
  H2DbcpIT() {
    super(Engine.H2, Pool.DBCP);
  }
}
