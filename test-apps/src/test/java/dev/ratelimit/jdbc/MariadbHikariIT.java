package dev.ratelimit.jdbc;

import dev.ratelimit.harness.OnJava;

@OnJava({8, 25})
class MariadbHikariIT extends ProcedureContract {
  MariadbHikariIT() {
    super(Engine.MARIADB, Pool.HIKARI);
  }
}
