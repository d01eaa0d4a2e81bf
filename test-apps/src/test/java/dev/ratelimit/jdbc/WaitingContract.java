package dev.ratelimit.jdbc;

import static dev.ratelimit.jdbc.Database.DONE;
import static dev.ratelimit.jdbc.Database.refusedBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.acme.ledger.Way;
import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Rules;
import dev.ratelimit.jdbc.Database.Session;
import dev.ratelimit.jdbc.Database.Table;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The part of {@link JdbcContract} about delays, the ends of waits, and concurrency. */
interface WaitingContract {
  Database db();

  @Test
  @Rules("paced { jdbc { statement = write, table = paced }, limit = \"10/s\" }")
  default void spacesStatementsOutByDefaultAndLosesNone() {
    Table table = db().create("paced");
    long start = System.nanoTime();

    assertThat(db().repeat(6, Way.PREPARED_UPDATE, table.insert())).containsOnly(DONE);

    assertThat(since(start)).isGreaterThan(Duration.ofMillis(495));
    assertThat(table.rows()).isEqualTo(6);
  }

  @Test
  @Rules("bulk { jdbc { statement = write, table = bulk }, limit = \"200/s\" }")
  default void aBatchAboveTheLimitIsWrittenWholeAndTheNextWaitsOffItsDebt() {
    Table table = db().create("bulk");
    Session next = db().open(Way.PREPARED_UPDATE, table.insert());
    next.ask("setTimeout", 1);
    long start = System.nanoTime();

    assertThat(db().runBatch(Way.PREPARED_BATCH, table.insert(), 5000)).isEqualTo("done 5000");
    String refusal = next.execute();

    assertThat(refusal).startsWith(refusedBy("bulk"));
    Matcher wait = Pattern.compile("try again in ([\\d.]+) ?s").matcher(refusal);
    assertThat(wait.find()).as(refusal).isTrue();
    assertThat(Double.valueOf(wait.group(1))).isBetween(24.0 - since(start).toSeconds(), 25.0);
    assertThat(table.rows()).isEqualTo(5000);
  }

  @ParameterizedTest
  @EnumSource(names = {"UPDATE", "PREPARED_UPDATE", "PREPARED_BATCH"})
  @Rules("timed { jdbc { statement = write, table = \"timed_*\" }, key = table, limit = \"1/h\" }")
  default void refusesAtOnceWhatWouldWaitPastItsQueryTimeout(Way way) {
    Table table = db().create("timed_" + way);
    Session session = behindAnother(way, table);
    session.ask("setTimeout", 1800);

    assertThat(session.execute()).startsWith(refusedBy("timed", way)).contains("time out");
    assertThat(table.rows()).isOne();
  }

  @Test
  @Rules("patient { jdbc { statement = write, table = patient }, limit = \"4/s\" }")
  default void delaysWhatFitsInItsQueryTimeout() {
    Table table = db().create("patient");
    Session session = behindAnother(Way.UPDATE, table);
    session.ask("setTimeout", 60);

    assertThat(session.execute()).isEqualTo(DONE);
    assertThat(table.rows()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({
    "cancel,    UPDATE,          cancelled",
    "cancel,    PREPARED_UPDATE, cancelled",
    "cancel,    PREPARED_BATCH,  cancelled",
    "interrupt, UPDATE,          (still interrupted)",
    "interrupt, PREPARED_BATCH,  (still interrupted)"
  })
  @Rules(
      """
      ended { jdbc { statement = insert, table = "ended_*" }, key = table, limit = "1/h" }
      ended-too { jdbc { statement = write, table = "ended_*" }, key = table, limit = "2/h", max-wait = 0 }
      """)
  default void aWaitThatIsEndedWritesNothingAndCostsNothing(String end, Way way, String words) {
    Table table = db().create("ended_" + end + "_" + way);
    Session session = behindAnother(way, table);
    CompletableFuture<String> outcome = session.executeUntilParked();

    session.ask(end);

    assertThat(outcome.join()).contains("Rate limit \"ended\"", words);
    session.ask("also", "UPDATE " + table.name() + " SET id = 7");
    assertThat(table.sum()).isEqualTo(7);
  }

  @Test
  @Rules("stale { jdbc { statement = write, table = stale }, limit = \"4/s\" }")
  default void cancellingAnIdleStatementDoesNotEndItsNextWait() {
    Table table = db().create("stale");
    Session session = behindAnother(Way.UPDATE, table);
    session.ask("cancel");

    assertThat(session.execute()).isEqualTo(DONE);
    assertThat(table.rows()).isEqualTo(2);
  }

  @ParameterizedTest
  @EnumSource(names = {"UPDATE", "PREPARED_UPDATE", "BATCH", "PREPARED_BATCH"})
  @Rules("single { jdbc { statement = write, table = single }, concurrency = 1, max-wait = 0 }")
  default void returnsThePermitOnSuccessAndOnFailure(Way way) {
    Table table = db().create("single");
    db().define("CREATE UNIQUE INDEX single_id ON single (id)");

    List<String> outcomes = db().repeat(3, way, table.insert());

    assertThat(outcomes.get(0)).startsWith(DONE);
    assertThat(outcomes.subList(1, 3)).noneMatch(o -> o.startsWith(DONE) || o.contains("53400"));
    assertThat(db().run(way, "INSERT INTO single VALUES (2)")).startsWith(DONE);
    assertThat(table.sum()).isEqualTo(3);
  }

  @Test
  @Rules("pair { jdbc { sql = \"UPDATE pair SET id = id + ?\" }, concurrency = 2, max-wait = 0 }")
  default void holdsAPermitWhileTheDatabaseWorks() {
    Table table = db().create("pair");
    Session locker = lockTheRow(table, "UPDATE pair SET id = 0");

    List<CompletableFuture<String>> three =
        Stream.generate(() -> db().begin("UPDATE pair SET id = id + 1")).limit(3).toList();
    Object first = CompletableFuture.anyOf(three.toArray(CompletableFuture[]::new)).join();
    locker.ask("commit");
    three.forEach(CompletableFuture::join);

    assertThat(first).asString().startsWith(refusedBy("pair"));
    assertThat(table.sum()).isEqualTo(2);
  }

  @Test
  @Rules("knot { jdbc { statement = update, table = knot }, concurrency = 1, max-wait = 2s }")
  default void aDeadlockThroughAPermitEndsInARefusal() {
    Table table = db().create("knot");
    Session holdsTheRow = lockTheRow(table, "UPDATE knot SET id = 5");

    CompletableFuture<String> holdsThePermit = db().begin("UPDATE knot SET id = id + 10");
    Eventually.holds(() -> assertThat(holdsTheRow.execute()).startsWith(refusedBy("knot")));
    holdsTheRow.ask("commit");

    assertThat(holdsThePermit.join()).isEqualTo(DONE);
    assertThat(table.sum()).isEqualTo(15);
  }

  /** Opens a session whose insert comes just after another. */
  private Session behindAnother(Way way, Table table) {
    Session session = db().open(way, table.insert());
    session.ask("addBatch", way.isBatch() ? 1 : 0);
    assertThat(db().run(table.insert())).isEqualTo(DONE);
    return session;
  }

  private Session lockTheRow(Table table, String update) {
    db().run(table.insert());
    Session session = db().open(Way.UPDATE, update);
    session.ask("begin");
    assertThat(session.execute()).isEqualTo(DONE);
    return session;
  }

  private static Duration since(long start) {
    return Duration.ofNanos(System.nanoTime() - start);
  }
}
