package dev.ratelimit.kind.jdbc;

import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers what one statement reads and writes, and turns that into its operations. */
final class Findings {
  /** Tables that exist so that a query has something to select from, or that pools use so. */
  private static final Set<String> DUMMY_TABLES =
      Token.words(
          "dual sys.dual sysibm.dual sysibm.sysdummy1 sys.dummy rdb$database systables"
              + " information_schema.system_users");

  /** What can stand before a parenthesis in a connection check or a look at the session. */
  private static final Set<String> IDLE_FUNCTIONS =
      Token.words(
          "count now getdate sysdate current_timestamp current_date version h2version"
              + " sqlite_version database current_database db_name schema current_schema user"
              + " current_user connection_id pg_backend_pid pg_is_in_recovery current_setting"
              + " cast");

  /** The longest string of a connection check, quotes included: {@code SELECT 'keep alive'}. */
  private static final int MAX_CHECK_STRING = 12;

  private final Set<String> read = new LinkedHashSet<>();
  private final Set<Operation> targets = new LinkedHashSet<>();
  private final Set<Verb> writes = EnumSet.noneOf(Verb.class);
  private final Set<String> subqueries = new HashSet<>();
  private final Map<String, String> aliases = new HashMap<>();
  private boolean queries;
  private boolean computes;
  private boolean configures;
  private boolean truncates;

  /** Notes what sets a query without tables apart from a connection check. */
  void note(Token token, Token next) {
    configures |= token.is("set_config");
    computes |=
        (token.isName() && next.is("(") && !token.isIn(IDLE_FUNCTIONS))
            || (token.sort == Token.Sort.STRING && token.end - token.start > MAX_CHECK_STRING)
            || token.is("nextval")
            || (token.is("next") && next.is("value"));
  }

  void callsFunction() {
    computes = true;
  }

  void queries() {
    queries = true;
  }

  void truncates() {
    truncates = true;
  }

  void read(String table) {
    if (!subqueries.contains(table) && !DUMMY_TABLES.contains(table)) {
      read.add(table);
    }
  }

  void write(Verb verb, @Nullable String table) {
    writes.add(verb);
    if (table != null) {
      targets.add(new Operation(verb, table));
    }
  }

  void subquery(String name) {
    subqueries.add(name);
    computes = true;
  }

  void alias(String alias, String table) {
    aliases.put(alias, table);
  }

  /** Returns the writes, or else the reads: a write that also reads is no read. */
  Collection<Operation> operations() {
    List<Operation> operations = new ArrayList<>();
    if (writes.isEmpty()) {
      read.forEach(table -> operations.add(new Operation(Verb.READ, table)));
      if (read.isEmpty() && queries && computes && !configures) {
        operations.add(new Operation(Verb.READ, null));
      }
      return operations;
    }
    Set<Verb> withoutTarget = EnumSet.copyOf(writes);
    Set<Verb> throughSubquery = EnumSet.noneOf(Verb.class);
    for (Operation target : targets) {
      withoutTarget.remove(target.verb);
      String table = aliases.getOrDefault(target.qualifiedTable, target.qualifiedTable);
      operations.add(new Operation(target.verb, table));
      if (truncates && target.verb == Verb.DELETE) {
        operations.add(new Operation(Verb.DDL, table));
      }
      if (target.verb != Verb.INSERT && subqueries.contains(table)) {
        throughSubquery.add(target.verb);
      }
    }
    for (Verb verb : withoutTarget) {
      if (verb == Verb.CALL || verb == Verb.INSERT || read.isEmpty()) {
        operations.add(new Operation(verb, null));
      } else {
        throughSubquery.add(verb);
      }
    }
    // WITH old AS (SELECT ... FROM t) DELETE FROM old, or UPDATE (SELECT ... FROM t), writes to t.
    for (Verb verb : throughSubquery) {
      read.forEach(table -> operations.add(new Operation(verb, table)));
    }
    return operations;
  }
}
