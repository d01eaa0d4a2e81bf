package dev.ratelimit.kind.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.fuzz.FuzzTarget;
import java.io.IOException;
import java.util.List;

/** Takes the input as a statement, and then as what a user has typed into a value or a name. */
class SqlFuzzTest extends FuzzTarget {
  @Override
  protected List<String> seeds() throws IOException {
    return SqlTest.statements().map(row -> (String) row.get()[0]).toList();
  }

  @Override
  protected void check(String text) {
    Sql sql = Sql.of(text);
    assertThat(sql.masked().length()).isLessThanOrEqualTo(text.length() * 3 / 2);
    assertThat(Sql.of("/* a */ " + text).operations).isEqualTo(sql.operations);
    assertThat(SqlTest.operationsOf("DELETE FROM orders;" + text)).startsWith("delete orders");

    changesNothingAsAValue("'" + text.replace("'", "''") + "'");
    changesNothingAsAValue("E'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'");
    changesNothingAsAValue("$tag$" + text.replace('$', '_') + "$tag$");
    changesNothingAsAValue("1 -- " + text.replaceAll("[\r\n]", "") + "\n");
    changesNothingAsAValue("1 /* " + text.replace('/', '_') + " */");

    Operation[] ofName = Sql.of("DELETE FROM \"" + text.replace("\"", "\"\"") + '"').operations;
    assertThat(ofName).hasSize(1);
    assertThat(text.equalsIgnoreCase(ofName[0].qualifiedTable)).isTrue();
  }

  private static void changesNothingAsAValue(String value) {
    Sql sql = Sql.of("UPDATE a SET b = " + value + " WHERE c = 'd'; DELETE FROM e");
    assertThat(sql.describeOperations()).isEqualTo("[update a, delete e]");
    assertThat(sql.masked()).isEqualTo("UPDATE a SET b = ? WHERE c = ?; DELETE FROM e");
  }
}
