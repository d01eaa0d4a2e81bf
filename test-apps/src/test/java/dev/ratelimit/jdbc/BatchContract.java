package dev.ratelimit.jdbc;

import static dev.ratelimit.jdbc.Database.batchRefusedBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.acme.ledger.Way;
import dev.ratelimit.harness.Rules;
import dev.ratelimit.jdbc.Database.Session;
import dev.ratelimit.jdbc.Database.Table;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The part of {@link JdbcContract} about batches. */
interface BatchContract {
  @Retention(RetentionPolicy.RUNTIME)
  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ".*BATCH")
  @interface EachWayToBatch {}

  Database db();

  @EachWayToBatch
  @Rules(
      """
      sized { jdbc { statement = write, table = "sized_*" }, key = table, limit = "10/h", max-wait = 0 }
      """)
  default void aBatchCostsWhatWasAddedSinceItLastRanOrWasCleared(Way way) {
    Table table = db().create("sized_" + way);
    Session session = db().open(way, table.insert());

    assertThat(addAndExecute(session, 6)).isEqualTo("done 6");
    session.ask("addBatch", 9);
    session.ask("clearBatch");
    assertThat(addAndExecute(session, 4)).isEqualTo("done 4");
    assertThat(session.execute()).as("an empty batch").isEqualTo("done 0");
    assertThat(addAndExecute(session, 1)).startsWith(batchRefusedBy("sized"));
    assertThat(table.rows()).isEqualTo(10);
  }

  @EachWayToBatch
  @Rules(
      """
      retried { jdbc { statement = write, table = "retried_*" }, key = table, limit = "5/h", max-wait = 0 }
      """)
  default void retryingARefusedBatchNeverReportsItsRowsAsWritten(Way way) {
    Table table = db().create("retried_" + way);
    Session session = db().open(way, table.insert());
    addAndExecute(session, 3);

    assertThat(addAndExecute(session, 3)).startsWith(batchRefusedBy("retried"));
    assertThat(List.of(session.execute(), session.execute()))
        .allMatch(retry -> retry.startsWith("java.sql.BatchUpdateException[] 53400"));
    assertThat(addAndExecute(session, 2)).as("only the new rows").isEqualTo("done 2");

    assertThat(addAndExecute(session, 1)).startsWith(batchRefusedBy("retried"));
    session.ask("clearBatch");
    assertThat(session.execute()).isEqualTo("done 0");
    assertThat(table.rows()).isEqualTo(5);
  }

  @EachWayToBatch
  @Rules(
      """
      oversized { jdbc { statement = write, table = oversized }, limit = "5/h", max-wait = 0 }
      """)
  default void aBatchAboveTheWholeLimitIsRefusedForGoodWhereNothingWaits(Way way) {
    Table table = db().create("oversized");

    assertThat(db().runBatch(way, table.insert(), 6))
        .startsWith(batchRefusedBy("oversized"))
        .doesNotContain("try again");
    assertThat(table.rows()).isZero();
  }

  @Test
  @Rules("merged { jdbc { statement = write, table = merged }, limit = \"20/h\", max-wait = 0 }")
  default void aBatchThatTheDriverRewritesCostsItsRows() {
    Table table = db().create("merged");
    Session session = db().open(Way.PREPARED_BATCH, "INSERT INTO merged VALUES (?)");

    assertThat(addAndExecute(session, 13)).isEqualTo("done 13");
    assertThat(addAndExecute(session, 8)).startsWith(batchRefusedBy("merged"));
    assertThat(addAndExecute(session, 7)).isEqualTo("done 7");
    assertThat(table.rows()).isEqualTo(20);
  }

  @Test
  @Rules(
      """
      flat { jdbc { statement = write, table = flat }, cost = 1, limit = "2/h", max-wait = 0 }
      """)
  default void aCostReplacesTheSizeOfABatch() {
    Table table = db().create("flat");

    for (Way way : List.of(Way.BATCH, Way.PREPARED_BATCH, Way.BATCH)) {
      db().runBatch(way, table.insert(), 10);
    }

    assertThat(table.rows()).isEqualTo(20);
  }

  @Test
  @Rules(
      """
      mixed { jdbc { statement = write, table = "mixed_*" }, key = table, limit = "3/h", max-wait = 0 }
      """)
  default void aMixedBatchChargesEachKeyItsShareOrNoneOfThem() {
    Table a = db().create("mixed_a");
    Table b = db().create("mixed_b");
    Table free = db().create("unmixed");
    Session session = db().open(Way.BATCH, a.insert());

    assertThat(addAndExecute(session, b, a, free, a, free)).isEqualTo("done 5");
    assertThat(addAndExecute(session, b, free, a, a)).startsWith(batchRefusedBy("mixed"));
    assertThat(addAndExecute(session, b, a, b)).isEqualTo("done 3");

    assertThat(List.of(a.rows(), b.rows(), free.rows())).containsExactly(3, 3, 2);
  }

  @Test
  @Rules(
      """
      varied { jdbc { statement = write, table = varied }, limit = "4/h", concurrency = 1, max-wait = 0 }
      """)
  default void differentTextsInABatchAddUpAndTakeOnePermit() {
    Table table = db().create("varied");
    Session session = db().open(Way.BATCH, table.insert());
    for (int id : List.of(10, 200, 3000)) {
      session.ask("addToBatch", "INSERT INTO varied VALUES (" + id + ")");
    }

    assertThat(session.execute()).isEqualTo("done 3");
    db().repeat(2, Way.UPDATE, table.insert());
    assertThat(table.sum()).isEqualTo(3211);
  }

  private static String addAndExecute(Session session, int size) {
    session.ask("addBatch", size);
    return session.execute();
  }

  private static String addAndExecute(Session session, Table... inserts) {
    for (Table table : inserts) {
      session.ask("addToBatch", table.insert());
    }
    return session.execute();
  }
}
