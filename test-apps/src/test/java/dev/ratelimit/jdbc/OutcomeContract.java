package dev.ratelimit.jdbc;

import static dev.ratelimit.jdbc.Database.DONE;
import static dev.ratelimit.jdbc.Database.batchRefusedBy;
import static dev.ratelimit.jdbc.Database.refusedBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.acme.ledger.Way;
import dev.ratelimit.harness.Rules;
import dev.ratelimit.jdbc.Database.Session;
import dev.ratelimit.jdbc.Database.Table;
import org.junit.jupiter.api.Test;

/** The part of {@link JdbcContract} about conditions, and rules that hear how a statement went. */
interface OutcomeContract {
  Database db();

  @Test
  @Rules("sick { jdbc.table = absent, breaker { min-calls = 2, window = 1h, open-for = 1h } }")
  default void failingStatementsOpenABreaker() {
    assertThat(db().repeat(2, Way.EXECUTE, "DELETE FROM absent"))
        .noneMatch(outcome -> outcome.startsWith(DONE) || outcome.contains("Rate limit"));

    assertThat(db().run("DELETE FROM absent")).startsWith(refusedBy("sick")).contains("breaker");
  }

  @Test
  @Rules(
      """
      misses {
        jdbc { statement = write, table = misses }, limit = "1/h", max-wait = 0
        count-when { result = 0 }
      }
      """)
  default void onlyStatementsWithThatResultCount() {
    Table table = db().create("misses");
    assertThat(db().repeat(3, Way.PREPARED_UPDATE, table.insert())).containsOnly(DONE);

    assertThat(db().run(Way.PREPARED_UPDATE, "DELETE FROM misses WHERE id = 9")).isEqualTo(DONE);

    assertThat(db().run(table.insert())).startsWith(refusedBy("misses"));
  }

  @Test
  @Rules(
      """
      no-deletes {
        jdbc { statement = write, table = mixed_in }, unless.statement = insert, limit = "0/s"
      }
      """)
  default void aConditionIsTestedOnEachStatementOfABatch() {
    Table table = db().create("mixed_in");
    assertThat(db().runBatch(Way.BATCH, table.insert(), 2)).startsWith(DONE);
    Session batch = db().open(Way.BATCH, table.insert());
    batch.ask("addBatch", 1);
    batch.ask("addToBatch", "DELETE FROM mixed_in");

    assertThat(batch.execute()).startsWith(batchRefusedBy("no-deletes"));
    assertThat(table.rows()).isEqualTo(2);
  }
}
