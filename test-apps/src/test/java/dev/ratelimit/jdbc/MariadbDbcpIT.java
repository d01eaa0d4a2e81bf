package dev.ratelimit.jdbc;

import dev.ratelimit.harness.OnJava;

@OnJava({8, 25})
class MariadbDbcpIT extends ProcedureContract {
  MariadbDbcpIT() {
    super(Engine.MARIADB, Pool.DBCP);
  }
}
