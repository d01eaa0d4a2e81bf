package dev.ratelimit.hook.jdbc;

import dev.ratelimit.hook.Mirror;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.sql.PreparedStatement;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds out what a statement was given before the hooks existed. JDBC has no way to ask, so this
 * reads the fields that drivers keep it in. Each answer is null for a driver of another shape.
 */
final class Recovery {
  private static final int MOST_WRAPPERS = 8;
  private static final int DEEPEST_HOLDER = 3;

  /** Fields that hold the SQL, or an object that holds it. */
  private static final String[] SQL = {
    "sql",
    "sqlStatement",
    "originalSql",
    "userSQL",
    "preparedQuery",
    "key",
    "command",
    "query",
    "sqlObject"
  };

  private static final String[] ROWS = {"batchParameters", "batchQueryCount"};
  private static final String[] TEXTS = {"batchCommands", "batchQueries", "batchStatements"};

  private final Mirror mirror;

  Recovery(Mirror mirror) {
    this.mirror = mirror;
  }

  @Nullable String preparedSql(Statement statement) {
    return search(statement, layer -> sqlIn(layer, DEEPEST_HOLDER));
  }

  /** Returns how many sets of parameters the batch of a prepared statement has. */
  @Nullable Integer batchedRows(Statement statement) {
    return search(statement, this::rowsIn);
  }

  /** Returns the batch of a plain statement, as objects that print as their SQL. */
  @Nullable List<?> batchedTexts(Statement statement) {
    return search(statement, this::textsIn);
  }

  private <T> @Nullable T search(Statement statement, Function<Object, @Nullable T> reader) {
    Class<?> sort =
        statement instanceof PreparedStatement ? PreparedStatement.class : Statement.class;
    try {
      Object layer = statement;
      for (int depth = 0; layer != null && depth <= MOST_WRAPPERS; depth++) {
        if (Proxy.isProxyClass(layer.getClass())) {
          layer = Proxy.getInvocationHandler(layer);
        }
        T found = reader.apply(layer);
        if (found != null) {
          return found;
        }
        layer = wrappedBy(layer, sort);
      }
      return null;
    } catch (RuntimeException | LinkageError closedToReflection) {
      return null;
    }
  }

  /** Goes by fields, since many pools answer {@code unwrap(Statement.class)} with the wrapper. */
  private @Nullable Object wrappedBy(Object wrapper, Class<?> sort) {
    for (Class<?> owner = wrapper.getClass(); owner != null; owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        Class<?> type = field.getType();
        boolean mayFit = type.isAssignableFrom(sort) || sort.isAssignableFrom(type);
        if (mayFit && !Modifier.isStatic(field.getModifiers())) {
          mirror.unlock(owner, field);
          Object value = Mirror.read(field, wrapper);
          if (sort.isInstance(value)) {
            return value;
          }
        }
      }
    }
    return null;
  }

  private @Nullable String sqlIn(@Nullable Object holder, int depth) {
    if (holder == null || holder instanceof String) {
      return (String) holder;
    }
    if (depth == 0 || holder.getClass().getName().startsWith("java.")) {
      return null;
    }
    for (String name : SQL) {
      // Only within a query is a key its text. That of a pool's wrapper may be anything.
      boolean foreignKey = depth == DEEPEST_HOLDER && name.equals("key");
      String sql = foreignKey ? null : sqlIn(mirror.fieldIfAny(holder, name), depth - 1);
      if (sql != null) {
        return sql;
      }
    }
    return null;
  }

  private @Nullable Integer rowsIn(Object layer) {
    for (String name : ROWS) {
      if (mirror.hasField(layer, name)) {
        Object rows = mirror.field(layer, name);
        return rows instanceof Integer ? (Integer) rows : Integer.valueOf(listed(rows).size());
      }
    }
    return null;
  }

  private @Nullable List<?> textsIn(Object layer) {
    for (String name : TEXTS) {
      if (mirror.hasField(layer, name)) {
        return listed(mirror.field(layer, name));
      }
    }
    Object filled = mirror.fieldIfAny(layer, "batchPos");
    return filled instanceof Integer
        ? listed(mirror.field(layer, "batch")).subList(0, (Integer) filled)
        : null;
  }

  private static List<?> listed(@Nullable Object batch) {
    if (batch == null) {
      return Collections.emptyList();
    }
    return batch instanceof Object[] ? Arrays.asList((Object[]) batch) : (List<?>) batch;
  }
}
