package dev.ratelimit.jdbc;

import static dev.ratelimit.jdbc.Database.DONE;
import static dev.ratelimit.jdbc.Database.refusedBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.acme.ledger.Way;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.harness.Rules;
import dev.ratelimit.jdbc.Database.Table;
import org.junit.jupiter.api.Test;

/** H2 without a pool, and what needs several databases or H2's own dialect. */
@OnJava({8, 17, 25})
class H2IT extends ProcedureContract {
  H2IT() {
    super(Engine.H2, Pool.NONE);
  }

  @Test
  @Rules(
      """
      shards { jdbc { url = "jdbc:h2:mem:shard*" }, key = url, limit = "1/h", max-wait = 0 }
      """)
  void countsPerDatabaseWhateverTheCredentials(Jvm jvm) {
    String create = "CREATE TABLE t (id INT)";

    assertThat(jvm.ask("runAt", "jdbc:h2:mem:shard1;USER=ann;PASSWORD=hush", create))
        .isEqualTo(DONE);
    assertThat(jvm.ask("runAt", "jdbc:h2:mem:shard2", create)).isEqualTo(DONE);
    assertThat(jvm.ask("runAt", "jdbc:h2:mem:shard1;USER=bob;PASSWORD=hush", create))
        .startsWith(refusedBy("shards"));
    assertThat(jvm.stderr()).noneMatch(line -> line.contains("hush"));
  }

  @Test
  @Rules("delta { jdbc { statement = write, table = delta }, limit = \"1/h\", max-wait = 0 }")
  void aQueryThatWritesIsAWriteAndOneThatLocksIsNot() {
    Table table = db().create("delta");

    db().repeat(2, Way.QUERY, "SELECT id FROM FINAL TABLE (" + table.insert() + ")");

    assertThat(db().run(Way.QUERY, "SELECT id FROM delta FOR UPDATE")).isEqualTo(DONE);
    assertThat(table.rows()).isOne();
  }
}
