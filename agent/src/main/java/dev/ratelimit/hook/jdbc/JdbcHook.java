package dev.ratelimit.hook.jdbc;

import dev.ratelimit.gate.Caller;
import dev.ratelimit.hook.Candidate;
import dev.ratelimit.hook.Hook;
import dev.ratelimit.hook.Lineage;
import dev.ratelimit.hook.Member;
import dev.ratelimit.hook.Selection;
import dev.ratelimit.hook.Site;
import dev.ratelimit.hook.Toolkit;
import dev.ratelimit.kind.jdbc.JdbcMatch;
import dev.ratelimit.rule.Rule;
import java.sql.Statement;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Limits the statements of any JDBC driver, through any pools and proxies. */
public final class JdbcHook implements Hook {
  static final String ACTIVITY = "limiting a JDBC statement";

  private final Toolkit kit;
  private final Selection rules;
  private final LongAdder unknown;
  private volatile @Nullable Sites sites;

  /** Makes the hook, which counts the statements whose SQL it cannot learn. */
  public JdbcHook(Toolkit kit, LongAdder unknown) {
    this.unknown = unknown;
    this.kit = kit;
    this.rules = kit.select(rule -> rule.match() instanceof JdbcMatch);
  }

  @Override
  public boolean serves(Rule rule) {
    return rule.match() instanceof JdbcMatch;
  }

  /** A JVM without the module java.sql has no statements, and could not load the sites. */
  @Override
  public boolean isNeeded() {
    if (!rules.isEmpty()) {
      return ClassLoader.getSystemResource("java/sql/Statement.class") != null;
    }
    Sites known = sites;
    return known != null && known.statements.mayBeRetried();
  }

  /** A call that was under way at the last stop may have left a state, which is stale by now. */
  @Override
  public void start() {
    if (sites == null) {
      sites = new Sites(kit, new Statements(kit, rules, unknown));
    }
    forgetStatements();
  }

  @Override
  public void stop() {
    forgetStatements();
  }

  private void forgetStatements() {
    Sites known = sites;
    if (known != null) {
      known.statements.states.forget();
    }
  }

  @Override
  public boolean mayConcern(Class<?> loaded, Set<String> lineage) {
    return Lineage.hasEnding(lineage, "java.sql.Statement", "java.sql.Connection")
        || Chores.mayBeIn(lineage);
  }

  /** The default methods of JDBC's own interfaces run no SQL. */
  @Override
  public boolean meet(Candidate type) {
    Sites known = sites;
    return known != null
        && !type.name().startsWith("java.sql.")
        && type.shape().declaresAny(known.methodNames);
  }

  /**
   * Goes by the exception too, because some drivers write these methods in a base class and leave
   * it to a subclass to name the interface.
   */
  @Override
  public @Nullable Site siteFor(Candidate type, Member method) {
    Sites known = sites;
    if (known == null) {
      return null;
    }
    if (known.chores.include(type, method)) {
      return known.chores;
    }
    if (Closing.includes(type, method)) {
      return known.closing;
    }
    Site site = known.byMethod.get(method.name());
    if (site == null || method.isStatic() || !hasJdbcParameters(method)) {
      return null;
    }
    String owner = method.name().startsWith("prepare") ? "Connection" : "Statement";
    return method.throwsSome("SQL") || type.descendsFrom("java.sql." + owner) ? site : null;
  }

  @Override
  public void tidy() {
    Sites known = sites;
    if (known != null) {
      known.statements.states.tidy();
    }
  }

  /** Leaves out drivers' internal overloads. Those of JDBC take nothing, or SQL and options. */
  private static boolean hasJdbcParameters(Member method) {
    List<String> parameters = method.parameters();
    for (int i = 0; i < parameters.size(); i++) {
      String type = parameters.get(i);
      boolean option = type.startsWith("int") || type.equals("java.lang.String[]");
      if (i == 0 ? !type.equals("java.lang.String") : !option) {
        return false;
      }
    }
    return !parameters.isEmpty() || !method.name().startsWith("prepare");
  }

  private static final class Sites {
    private interface OnStatement {
      @Nullable Object enter(Caller caller, Statement statement, @Nullable String sql);
    }

    final Map<String, Site> byMethod = new HashMap<>();
    final Set<String> methodNames = new HashSet<>();
    final Statements statements;
    final Chores chores;
    final Closing closing;
    private final Toolkit kit;

    Sites(Toolkit kit, Statements statements) {
      this.kit = kit;
      this.statements = statements;
      this.chores = new Chores(kit);
      this.closing = new Closing(kit, statements);
      Site prepare =
          kit.site(
              ACTIVITY,
              (caller, self, arguments) ->
                  arguments[0] == null ? null : statements.prepare((String) arguments[0]));
      add(prepare, "prepareStatement", "prepareCall");
      add(new Executing(kit, statements, false), "executeQuery");
      add(new Executing(kit, statements, true), "execute", "executeUpdate", "executeLargeUpdate");
      on(
          (caller, self, sql) -> statements.executeBatch(caller, self),
          "executeBatch",
          "executeLargeBatch");
      on(
          (caller, self, sql) ->
              statements.changeBatch(caller, self, state -> state.addToBatch(sql)),
          "addBatch");
      on(
          (caller, self, sql) -> statements.changeBatch(caller, self, StatementState::clearBatch),
          "clearBatch");
      // The driver has not seen a statement that waits, and would cancel another in its place.
      Supplier<@Nullable Object> skip = () -> null;
      on((caller, self, sql) -> kit.gate.cancel(self) ? skip : null, "cancel");
      methodNames.addAll(byMethod.keySet());
      methodNames.addAll(chores.methodNames());
      methodNames.add(Closing.METHOD);
    }

    private void on(OnStatement entry, String... methods) {
      Site site =
          kit.site(
              ACTIVITY,
              (caller, self, arguments) ->
                  self instanceof Statement
                      ? entry.enter(
                          caller,
                          (Statement) self,
                          arguments.length == 0 ? null : (String) arguments[0])
                      : null);
      add(site, methods);
    }

    private void add(Site site, String... methods) {
      for (String method : methods) {
        byMethod.put(method, site);
      }
    }
  }
}
