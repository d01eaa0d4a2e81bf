package dev.ratelimit.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.ledger.Way;
import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Jvm;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** The database, as a test reaches it through the ledger application. */
record Database(Jvm jvm) {
  static final String DONE = "done";

  /** How an outcome starts when this rule refused a single statement. */
  static String refusedBy(String rule) {
    return "java.sql.SQLTransientException 53400 Rate limit \"" + rule + "\"";
  }

  /** How an outcome starts when this rule refused a batch, which then has no update counts. */
  static String batchRefusedBy(String rule) {
    return "java.sql.BatchUpdateException[] 53400 Rate limit \"" + rule + "\"";
  }

  static String refusedBy(String rule, Way way) {
    return way.isBatch() ? batchRefusedBy(rule) : refusedBy(rule);
  }

  static void assertThreeOfFiveGo(List<String> outcomes, String refusal) {
    assertThat(outcomes.subList(0, 3)).allMatch(outcome -> outcome.startsWith(DONE));
    assertThat(outcomes.subList(3, 5))
        .allSatisfy(outcome -> assertThat(outcome).startsWith(refusal).contains("try again in"));
  }

  /** Makes an empty table with the one column {@code id}. */
  Table create(String name) {
    define("DROP TABLE IF EXISTS " + name);
    define("CREATE TABLE " + name + " (id INT)");
    return new Table(name, this);
  }

  void define(String sql) {
    assertThat(run(sql)).isEqualTo(DONE);
  }

  String run(String sql) {
    return run(Way.EXECUTE, sql);
  }

  String run(Way way, String sql) {
    return jvm.ask("run", way, sql, way.isBatch() ? 1 : 0);
  }

  String runBatch(Way way, String sql, int size) {
    return jvm.ask("run", way, sql, size);
  }

  List<String> repeat(int times, Way way, String sql) {
    return Stream.generate(() -> run(way, sql)).limit(times).toList();
  }

  CompletableFuture<String> begin(String sql) {
    return jvm.begin("run", Way.EXECUTE, sql, 0);
  }

  Session open(Way way, String sql) {
    return new Session(jvm.askInt("open", way, sql), jvm);
  }

  record Table(String name, Database database) {
    String insert() {
      return "INSERT INTO " + name + " VALUES (1)";
    }

    int rows() {
      return database.jvm.askInt("number", "SELECT count(*) FROM " + name);
    }

    int sum() {
      return database.jvm.askInt("number", "SELECT sum(id) FROM " + name);
    }
  }

  /** A connection and a statement, which stay open until the test ends. */
  record Session(int number, Jvm jvm) {
    /** Calls one of the ledger's methods that take a session. */
    String ask(String method, Object... arguments) {
      return jvm.ask(method, Stream.concat(Stream.of(number), Stream.of(arguments)).toArray());
    }

    String execute() {
      return ask("execute");
    }

    /** Starts to execute, and returns once the thread waits. */
    CompletableFuture<String> executeUntilParked() {
      CompletableFuture<String> outcome = jvm.begin("execute", number);
      Eventually.holds(() -> assertThat(ask("isParked")).isEqualTo("true"));
      return outcome;
    }
  }
}
