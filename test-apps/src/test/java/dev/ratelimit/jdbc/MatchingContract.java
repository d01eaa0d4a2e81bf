package dev.ratelimit.jdbc;

import static dev.ratelimit.jdbc.Database.DONE;
import static dev.ratelimit.jdbc.Database.refusedBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.acme.ledger.Way;
import dev.ratelimit.harness.Rules;
import dev.ratelimit.jdbc.Database.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The part of {@link JdbcContract} about which statements a rule counts, and per what. */
interface MatchingContract {
  Database db();

  /** A refused text never reaches the driver, so it may be in any dialect. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          insert | /* hint */ INSERT INTO sorted VALUES (1)
          update | UPDATE shop."SORTED" SET id = 1
          delete | WITH x AS (DELETE FROM sorted RETURNING id) SELECT * FROM x
          delete | SELECT 1; DELETE FROM sorted
          merge  | MERGE INTO sorted USING b ON 1 = 1 WHEN MATCHED THEN DELETE
          call   | {call sorted()}
          read   | SELECT 'delete from sorted'
          read   | SELECT id FROM sorted FOR UPDATE
          ddl    | CREATE TABLE sorted (id INT)
          """)
  @Rules(
      """
      sorted-insert { jdbc { statement = insert, table = sorted }, limit = "0/s" }
      sorted-update { jdbc { statement = update, table = sorted }, limit = "0/s" }
      sorted-delete { jdbc { statement = delete, table = sorted }, limit = "0/s" }
      sorted-merge { jdbc { statement = merge, table = sorted }, limit = "0/s" }
      sorted-call { jdbc { statement = call, sql = "*sorted*" }, limit = "0/s" }
      sorted-read { jdbc { statement = read, sql = "*sorted*" }, limit = "0/s" }
      sorted-ddl { jdbc { statement = ddl, table = sorted }, limit = "0/s" }
      """)
  default void sortsStatementsByWhatTheyDo(String statement, String sql) {
    assertThat(db().run(sql)).startsWith(refusedBy("sorted-" + statement));
  }

  @Test
  @Rules("catalog { jdbc { statement = read, table = pg_attribute }, limit = \"0/s\" }")
  default void aDriverMayReadTheCatalogToDescribeAResult() {
    db().run(db().create("described").insert());

    assertThat(db().jvm().askInt("number", "SELECT id FROM described")).isOne();
    assertThat(db().run("SELECT * FROM pg_attribute")).startsWith(refusedBy("catalog"));
  }

  @Test
  @Rules("source { jdbc { statement = write, table = source }, limit = \"0/s\" }")
  default void aWriteRuleLeavesAloneWhatOnlyReadsOrMentionsItsTable() {
    Table source = db().create("source");
    Table copy = db().create("copied");

    assertThat(db().run("SELECT 'delete from source'")).isEqualTo(DONE);
    assertThat(db().run("INSERT INTO copied SELECT count(*) FROM source")).isEqualTo(DONE);
    assertThat(db().run(source.insert())).startsWith(refusedBy("source"));
    assertThat(copy.rows()).isOne();
    assertThat(source.rows()).isZero();
  }

  @Test
  @Rules("joined { jdbc { statement = read, table = joined }, limit = \"0/s\" }")
  default void aReadRuleSeesEveryTableOfAQuery() {
    db().create("joined");
    db().create("joining");

    assertThat(db().run(Way.PREPARED_QUERY, "SELECT * FROM joining")).isEqualTo(DONE);
    assertThat(db().run(Way.PREPARED_QUERY, "SELECT * FROM joining JOIN joined ON 1 = 1"))
        .startsWith(refusedBy("joined"));
  }

  @Test
  @Rules("shape { jdbc { sql = \"insert into shape values (?)\" }, limit = \"0/s\" }")
  default void matchesTheShapeOfTheText() {
    Table table = db().create("shape");

    assertThat(db().run("INSERT INTO shape\n  VALUES (42)")).startsWith(refusedBy("shape"));
    assertThat(db().run("INSERT INTO shape (id) VALUES (7)")).isEqualTo(DONE);
    assertThat(table.sum()).isEqualTo(7);
  }

  @Test
  @Rules(
      """
      here { jdbc { statement = write, table = located, url = "jdbc:*" }, key = url, limit = "2/h", max-wait = 0 }
      elsewhere { jdbc { table = located, url = "jdbc:elsewhere:*" }, limit = "0/s" }
      """)
  default void matchesTheUrlOfTheConnection() {
    Table table = db().create("located");

    assertThat(db().repeat(3, Way.PREPARED_UPDATE, table.insert()).get(2))
        .startsWith(refusedBy("here"));
    assertThat(table.rows()).isEqualTo(2);
  }

  @Test
  @Rules(
      """
      verbs { jdbc { statement = write, table = verbs }, key = statement, limit = "2/h", max-wait = 0 }
      """)
  default void countsPerKindOfStatement() {
    Table table = db().create("verbs");

    db().repeat(3, Way.UPDATE, table.insert());
    db().repeat(3, Way.UPDATE, "UPDATE verbs SET id = id + 10");

    assertThat(table.rows()).isEqualTo(2);
    assertThat(table.sum()).isEqualTo(42);
  }

  @Test
  @Rules(
      """
      texts { jdbc { statement = write, table = texts }, key = sql, limit = "1/h", max-wait = 0 }
      """)
  default void countsPerTextWithoutItsLiterals() {
    Table table = db().create("texts");

    db().run("INSERT INTO texts VALUES (1)");
    db().run("INSERT INTO texts  VALUES (20)");
    db().run("INSERT INTO texts (id) VALUES (300)");

    assertThat(table.sum()).isEqualTo(301);
  }
}
