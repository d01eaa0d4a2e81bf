package dev.ratelimit.jdbc;

import static dev.ratelimit.jdbc.Database.DONE;
import static dev.ratelimit.jdbc.Database.refusedBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.acme.ledger.Way;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.jdbc.Database.Session;
import dev.ratelimit.jdbc.Database.Table;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The part of {@link JdbcContract} about statements that are older than the hooks. */
interface LateHookContract {
  @Test
  default void aReloadLimitsStatementsAlreadyPreparedAndBatchesAlreadyBegun(Launch launch) {
    Database db = new Database(launch.rules("rules {}").start());
    Table single = db.create("early_single");
    Table rows = db.create("early_rows");
    Table texts = db.create("early_texts");
    Session write = db.open(Way.PREPARED_UPDATE_WITH_KEYS, single.insert());
    Session read = db.open(Way.PREPARED_EXECUTE, "SELECT id FROM early_single");
    List<Session> batches =
        List.of(
            db.open(Way.PREPARED_BATCH, "INSERT INTO early_rows VALUES (?)"),
            db.open(Way.BATCH, texts.insert()));
    batches.forEach(batch -> batch.ask("addBatch", 2));

    launch.rules(
        """
        rules.early { jdbc { statement = insert, table = "early_*" }, key = table, limit = "3/h", max-wait = 0 }
        """);
    db.jvm().awaitStderr("reloaded");

    assertThat(List.of(write.execute(), write.execute(), write.execute())).containsOnly(DONE);
    assertThat(write.execute()).startsWith(refusedBy("early"));
    for (Session batch : batches) {
      batch.ask("addBatch", 1);
      assertThat(batch.execute()).isEqualTo("done 3");
      batch.ask("addBatch", 1);
      assertThat(batch.execute()).startsWith(refusedBy("early", Way.BATCH));
    }
    assertThat(read.execute()).isEqualTo(DONE);
    assertThat(List.of(single.rows(), rows.rows(), texts.rows())).containsOnly(3);

    launch.rules("rules {}");
    db.jvm().awaitStderr("early is removed");
    assertThat(batches.get(0).execute()).as("a bare retry").contains("The batch was cleared");
  }
}
