package dev.ratelimit.jdbc;

import static dev.ratelimit.jdbc.Database.assertThreeOfFiveGo;
import static dev.ratelimit.jdbc.Database.refusedBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.acme.ledger.Way;
import dev.ratelimit.harness.Rules;
import dev.ratelimit.jdbc.Database.Table;
import org.junit.jupiter.api.Test;

/** The contract for a database that has stored procedures. */
abstract class ProcedureContract extends JdbcContract {
  private final String procedure;

  ProcedureContract(Engine engine, Pool pool) {
    super(engine, pool);
    procedure = engine.procedure();
  }

  @Test
  @Rules(
      """
      calls { jdbc { statement = write, sql = "*called*" }, limit = "3/h", max-wait = 0 }
      """)
  void chargesAProcedureOnceWhateverItRuns() {
    Table table = db().create("called");
    db().define(procedure);

    assertThreeOfFiveGo(db().repeat(5, Way.CALLABLE, "{call get_called()}"), refusedBy("calls"));
    assertThat(table.rows()).isEqualTo(3);
  }
}
