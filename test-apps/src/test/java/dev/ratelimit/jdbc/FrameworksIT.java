package dev.ratelimit.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.ledger.Entries;
import com.acme.ledger.TemplateEntries;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.harness.Suite;
import org.junit.jupiter.api.Test;

/**
 * Hibernate and JdbcTemplate on PostgreSQL, with a pool of one connection that a leak would stop.
 */
@OnJava({8, 25})
class FrameworksIT implements Suite {
  private static final String REFUSED = "53400 Rate limit \"entries\"";

  @Override
  public void application(Launch launch) {
    Pool.HIKARI.connect(launch, Engine.POSTGRESQL, getClass());
    Pool.HIKARI.keepOneConnection(launch);
    launch.rules(
        """
        rules.entries { jdbc { statement = insert, table = entries }, limit = "20/h", max-wait = 0 }
        rules.catalog { jdbc { statement = read, table = [pg_am, pg_type, pg_settings] }, limit = "0/s" }
        """);
  }

  @Test
  void hibernatePaysPerRowAndRollsBackARefusedFlush(Launch launch) {
    if (launch.java().version() < 17) {
      launch.libraries("org.hibernate:hibernate-core:5.6.15.Final");
    } else {
      launch.libraries("org.hibernate.orm:hibernate-core:7.4.17.Final");
      launch.relocate("javax.persistence", "jakarta.persistence");
    }
    launch.tolerating("53400|Rate limit|HHH\\d+|SQL Warning");

    assertChargedPerRow(launch.main(Entries.class).start(), 5);
  }

  @Test
  void jdbcTemplatePaysPerRowAndRollsBackARefusedBatch(Launch launch) {
    String version = launch.java().version() < 17 ? "5.3.39" : "7.1.0";
    launch.libraries("org.springframework:spring-jdbc:" + version);

    assertChargedPerRow(launch.main(TemplateEntries.class).start(), 1);
  }

  /** The second transaction is refused after its first statement, of this many rows, has gone. */
  private static void assertChargedPerRow(Jvm jvm, int firstStatement) {
    jvm.ask("book", 0, 12);
    assertThat(jvm.attempt("book", 100, 10)).contains(REFUSED);
    assertThat(jvm.askInt("rows")).isEqualTo(12);

    jvm.ask("book", 200, 8 - firstStatement);
    assertThat(jvm.attempt("book", 300, 1)).contains(REFUSED);
    assertThat(jvm.askInt("rows")).isEqualTo(20 - firstStatement);
  }
}
