package dev.ratelimit.hook.jdbc;

import dev.ratelimit.gate.Caller;
import dev.ratelimit.gate.Gate;
import dev.ratelimit.gate.Limiter;
import dev.ratelimit.hook.Candidate;
import dev.ratelimit.hook.Lineage;
import dev.ratelimit.hook.Member;
import dev.ratelimit.hook.Site;
import dev.ratelimit.hook.Toolkit;
import java.lang.reflect.Method;
import java.sql.DatabaseMetaData;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Marks the methods in which drivers and pools run SQL of their own, which no rule sees. A pool
 * would take the refusal of its validation query for a broken connection.
 */
final class Chores extends Site {
  private static final String METADATA = "java.sql.DatabaseMetaData";
  private static final String COLUMNS = "java.sql.ResultSetMetaData";
  private static final String HIKARI = ".pool.PoolBase";
  private static final String DBCP = ".PoolableConnectionFactory";

  private final Map<String, String> ownerByMethod = new HashMap<>();
  private final Gate gate;

  Chores(Toolkit kit) {
    super(kit.faults, "passing a query of a driver or pool");
    gate = kit.gate;
    for (Method method : DatabaseMetaData.class.getDeclaredMethods()) {
      if (method.getName().startsWith("get") && !method.getName().equals("getConnection")) {
        add(METADATA, method.getName());
      }
    }
    add(COLUMNS, "isAutoIncrement", "isNullable", "getColumnTypeName", "getTableName");
    add(COLUMNS, "getBaseColumnName", "getBaseTableName", "getBaseSchemaName");
    add("java.sql.Connection", "isValid", "getSchema", "getCatalog");
    add("java.sql.Statement", "getGeneratedKeys", "getParameterMetaData");
    add(HIKARI, "isConnectionAlive", "isConnectionDead", "setupConnection");
    add(DBCP, "validateConnection", "initializeConnection");
  }

  static boolean mayBeIn(Set<String> lineage) {
    return Lineage.hasEnding(lineage, METADATA, COLUMNS, HIKARI, DBCP);
  }

  Set<String> methodNames() {
    return ownerByMethod.keySet();
  }

  boolean include(Candidate type, Member method) {
    String owner = ownerByMethod.get(method.name());
    if (owner == null || method.isStatic()) {
      return false;
    }
    return owner.startsWith(".")
        ? type.name().endsWith(owner)
        : method.throwsSome("SQL") && type.descendsFrom(owner);
  }

  @Override
  protected Object enter(Caller caller, @Nullable Object self, @Nullable Object[] arguments) {
    return gate.begin(caller, Mark.EXEMPT);
  }

  @Override
  public boolean serves(Limiter limiter) {
    return false;
  }

  @Override
  public boolean needsValues() {
    return false;
  }

  private void add(String owner, String... methods) {
    for (String method : methods) {
      ownerByMethod.put(method, owner);
    }
  }
}
