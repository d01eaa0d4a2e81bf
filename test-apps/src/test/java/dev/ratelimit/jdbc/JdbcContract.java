package dev.ratelimit.jdbc;

import static dev.ratelimit.jdbc.Database.DONE;
import static dev.ratelimit.jdbc.Database.assertThreeOfFiveGo;
import static dev.ratelimit.jdbc.Database.refusedBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.acme.ledger.Ledger;
import com.acme.ledger.Way;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.Rules;
import dev.ratelimit.harness.Suite;
import dev.ratelimit.jdbc.Database.Session;
import dev.ratelimit.jdbc.Database.Table;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.EnumSource.Mode;

/**
 * What holds for every driver and pool. The tests share a JVM, so each has tables and rules of its
 * own. They are grouped by subject in the interfaces that this class implements.
 */
abstract class JdbcContract
    implements Suite,
        MatchingContract,
        BatchContract,
        WaitingContract,
        LateHookContract,
        OutcomeContract {
  private final Engine engine;
  private final Pool pool;
  private Database database;

  JdbcContract(Engine engine, Pool pool) {
    this.engine = engine;
    this.pool = pool;
  }

  @Override
  public final void application(Launch launch) {
    pool.connect(launch.main(Ledger.class), engine, getClass());
  }

  @Override
  public final Database db() {
    return database;
  }

  @BeforeEach
  final void connect(Jvm jvm) {
    database = new Database(jvm);
  }

  @AfterEach
  final void closeSessions() {
    database.jvm().ask("closeAll");
  }

  @ParameterizedTest
  @EnumSource(
      mode = Mode.MATCH_NONE,
      names = {".*QUERY", "CALLABLE"})
  @Rules(
      """
      writes { jdbc { statement = write, table = "write_*" }, key = table, limit = "3/h", max-wait = 0 }
      """)
  void chargesAWriteOnceAndRefusesInTheIdiomOfJdbc(Way way) {
    Table table = db().create("write_" + way);

    assertThreeOfFiveGo(db().repeat(5, way, table.insert()), refusedBy("writes", way));
    assertThat(table.rows()).isEqualTo(3);
  }

  @ParameterizedTest
  @EnumSource(names = {"EXECUTE", "QUERY", "PREPARED_EXECUTE", "PREPARED_QUERY"})
  @Rules(
      """
      reads { jdbc { statement = read, table = "read_*" }, key = table, limit = "3/h", max-wait = 0 }
      """)
  void chargesAReadOnce(Way way) {
    String query = "SELECT id FROM " + db().create("read_" + way).name();

    assertThreeOfFiveGo(db().repeat(5, way, query), refusedBy("reads"));
  }

  @Test
  @Rules("reused { jdbc { statement = write, table = reused }, limit = \"3/h\", max-wait = 0 }")
  void chargesEachExecutionOfAPreparedStatementButNotItsPreparation() {
    Table table = db().create("reused");
    db().open(Way.PREPARED_UPDATE, table.insert());
    Session session = db().open(Way.PREPARED_UPDATE, table.insert());

    assertThreeOfFiveGo(
        IntStream.range(0, 5).mapToObj(i -> session.execute()).toList(), refusedBy("reused"));
    assertThat(table.rows()).isEqualTo(3);
  }

  @ParameterizedTest
  @EnumSource(names = {"UPDATE", "PREPARED_UPDATE", "PREPARED_BATCH"})
  @Rules("closed { jdbc { statement = write, table = closed }, limit = \"0/s\" }")
  void aTransactionCanGoOnOrRollBackAfterARefusal(Way way) {
    Table open = db().create("unlimited");
    Table closed = db().create("closed");
    Session session = db().open(way, closed.insert());
    session.ask("begin");

    for (String end : List.of("commit", "rollback")) {
      session.ask("also", open.insert());
      session.ask("addBatch", way.isBatch() ? 1 : 0);
      assertThat(session.execute()).startsWith(refusedBy("closed", way));
      session.ask("also", open.insert());
      session.ask(end);
    }

    assertThat(open.rows()).isEqualTo(2);
    assertThat(closed.rows()).isZero();
  }

  @Test
  @Rules(
      """
      crowd { jdbc { statement = write, table = "crowd_*" }, limit = "30/h", max-wait = 0 }
      each-crowd { jdbc { statement = write, table = "crowd_*" }, key = table, limit = "20/h", max-wait = 0 }
      """)
  void exactlyTheLimitsPassWhenThreadsRace() {
    Table first = db().create("crowd_a");
    Table second = db().create("crowd_b");

    for (Table table : List.of(first, second)) {
      for (int round = 0; round < 4; round++) {
        IntStream.range(0, 8)
            .mapToObj(thread -> db().begin(table.insert()))
            .toList()
            .forEach(CompletableFuture::join);
      }
    }

    assertThat(List.of(first.rows(), second.rows())).containsExactly(20, 10);
  }

  @Test
  @Rules("cached { jdbc { statement = write, table = cached }, limit = \"8/h\", max-wait = 0 }")
  void chargesAStatementThatComesFromACache() {
    Table table = db().create("cached");

    db().repeat(10, Way.PREPARED_UPDATE, table.insert());

    assertThat(table.rows()).isEqualTo(8);
  }

  @Test
  @Rules("trial { jdbc { statement = write, table = trial }, limit = \"1/h\", dry-run = true }")
  void aDryRunNeitherDelaysNorRefuses() {
    Table table = db().create("trial");

    assertThat(db().repeat(3, Way.UPDATE, table.insert())).containsOnly(DONE);
    assertThat(table.rows()).isEqualTo(3);
  }

  @Test
  void aRuleThatRefusesEverythingPassesHousekeepingAndCostsNoConnection(Launch launch) {
    pool.keepOneConnection(launch);
    Database shut = new Database(launch.rules("rules.all { jdbc {}, limit = \"0/s\" }").start());
    int first = shut.jvm().askInt("nextConnection", engine.connectionClass);
    Session session = shut.open(Way.PREPARED_QUERY, "SELECT 1");

    assertThat(session.execute()).isEqualTo(DONE);
    assertThat(session.ask("keepHouse")).isEqualTo("true");
    session.ask("also", "SAVEPOINT a");
    session.ask("also", "ROLLBACK TO SAVEPOINT a");
    session.ask("also", "COMMIT");
    session.ask("also", "BEGIN");
    shut.jvm().ask("closeAll");
    for (Way way : List.of(Way.EXECUTE, Way.BATCH)) {
      assertThat(shut.run(way, "CREATE TABLE never (id INT)")).startsWith(refusedBy("all", way));
    }
    int last = shut.jvm().askInt("nextConnection", engine.connectionClass);
    assertThat(last == first).as("the same connection").isEqualTo(pool != Pool.NONE);
  }
}
