package dev.ratelimit.jdbc;

import dev.ratelimit.harness.OnJava;

@OnJava({8, 25})
class MariadbIT extends ProcedureContract {
  MariadbIT() {
    super(Engine.MARIADB, Pool.NONE);
  }
}
