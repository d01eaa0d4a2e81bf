package dev.ratelimit.kind.jdbc;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.limit.Rate;
import dev.ratelimit.rule.Algorithm;
import dev.ratelimit.rule.Match;
import dev.ratelimit.rule.Rule;
import dev.ratelimit.rule.Setting;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JdbcKindTest {
  private static final String URL = "jdbc:postgresql://db/shop?password=x&ssl=true";

  private final JdbcKind kind = new JdbcKind();

  private record Execution(Sql sql, Supplier<String> url) implements JdbcCall {
    Execution(String text) {
      this(Sql.of(text), () -> URL);
    }

    @Override
    public String rawUrl() {
      return url.get();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          ~~                               | DROP TABLE a                    | true
          ~~                               | COMMIT                          | false
          sql = "*"                        | SELECT 1                        | false
          statement = WRITE                | {call p()}                      | true
          statement = write                | DROP TABLE a                    | false
          statement = write                | SELECT * FROM a FOR UPDATE      | false
          statement = [insert, delete]     | DELETE FROM a                   | true
          statement = [insert, delete]     | UPDATE a SET n = 1              | false
          statement = write, table = a     | SELECT * FROM a; DELETE FROM b  | false
          statement = read, table = a      | SELECT * FROM a; DELETE FROM b  | true
          table = a                        | INSERT INTO b SELECT * FROM a   | false
          table = Orders                   | DELETE FROM db.shop."ORDERS"    | true
          table = orders                   | DELETE FROM old_orders          | false
          table = "order*"                 | DELETE FROM shop.order_lines    | true
          table = "order*"                 | DELETE FROM orders.customers    | false
          table = "[shop].[orders]"        | DELETE FROM db.shop.orders      | true
          table = "shop.orders"            | DELETE FROM orders              | true
          table = "shop.orders"            | DELETE FROM audit.orders        | false
          table = "audit.*"                | DELETE FROM audit.orders        | true
          table = "audit.*"                | DELETE FROM orders              | false
          table = "*"                      | CALL p()                        | false
          sql = "delete  from a where n=?" | DELETE FROM a   WHERE n=5       | true
          sql = "*/* nightly */*"          | /* nightly */ DELETE FROM a     | true
          sql = "delete from a"            | DELETE FROM a WHERE n = 5       | false
          url = "jdbc:postgresql://db/shop"| DELETE FROM a                   | true
          url = "*ssl=true"                | DELETE FROM a                   | true
          url = "*password*"               | DELETE FROM a                   | false
          url = "jdbc:h2:*"                | DELETE FROM a                   | false
          """)
  void matchesWhenEverySettingHolds(String settings, String text, boolean matches) {
    assertThat(match(settings).test(new Execution(text))).isEqualTo(matches);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          ~~                | Table     | SELECT * FROM shop.A, b         | a
          table = [c, b]    | table     | SELECT * FROM a, b, c           | b
          statement = write | table     | SELECT * FROM a; DELETE FROM b  | b
          ~~                | table     | BEGIN DELETE FROM a; END;       | a
          ~~                | table     | CALL p()                        |
          statement = write | statement | SELECT * FROM a; DELETE FROM b  | delete
          ~~                | sql       | DELETE FROM a WHERE n IN (1, 2) | DELETE FROM a WHERE n IN (?)
          ~~                | url       | DELETE FROM a                   | jdbc:postgresql://db/shop?ssl=true
          """)
  void readsKeys(String settings, String key, String text, String value) {
    assertThat(kind.key(key, match(settings)).valueIn(new Execution(text))).isEqualTo(value);
  }

  @Test
  void knowsOnlyItsOwnKeys() {
    assertThat(kind.keyNames()).allMatch(name -> kind.key(name, match("")).name().equals(name));
    assertThat(kind.key("path", match(""))).isNull();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          tabel = a                      | did you mean "table"?
          statement = wirte              | did you mean "write"?
          statement = SELECT             | did you mean "read"?
          table = "a, b"                 | "a, b" is no table
          table = "shop."                | "shop." is no table
          url = "db.example*"            | starts with jdbc: or *
          url = "jdbc:h2:a;PASSWORD=xyz" | take them out
          """)
  void explainsAMistake(String settings, String message) {
    Setting file = Setting.parse("jdbc { " + settings + " }");
    kind.match(file.get("jdbc"));

    assertThat(file.problems()).singleElement().asString().contains(message).doesNotContain("xyz");
  }

  @Test
  void describesItself() {
    assertThat(match("").describe()).isEqualTo("all SQL statements");
    assertThat(
            match("statement = [insert, merge], table = A, sql = \"*x\", url = \"*h2*\"")
                .describe())
        .isEqualTo("insert or merge statements on table a like \"*x\" sent to *h2*");
  }

  @Test
  void asksForTheUrlOnlyWhenAllElseHolds() {
    Execution call =
        new Execution(
            Sql.of("DELETE FROM a"),
            () -> {
              throw new AssertionError("the URL was read");
            });

    assertThat(match("table = a").test(call)).isTrue();
    assertThat(match("table = b, url = \"*\"").test(call)).isFalse();
  }

  @Test
  void aStatementWhoseTextIsLostMatchesOnlyAsAReadOrAWrite() {
    Execution write = new Execution(Sql.unknown(true), () -> null);

    assertThat(match("statement = write").test(write)).isTrue();
    assertThat(match("statement = read").test(new Execution(Sql.unknown(false), () -> null)))
        .isTrue();
    assertThat(List.of("statement = read", "table = \"*\"", "sql = \"*\"", "url = \"*\""))
        .noneMatch(settings -> match(settings).test(write));
  }

  @Test
  void spacesOutOneLimitOfAMinuteOrLess() {
    Rate minute = new Rate(5, SECONDS.toNanos(60));
    Rate longer = new Rate(5, SECONDS.toNanos(61));

    assertThat(kind.defaultAlgorithm(List.of(minute))).isEqualTo(Algorithm.LEAKY_BUCKET);
    assertThat(kind.defaultAlgorithm(List.of(longer))).isEqualTo(Algorithm.SLIDING_WINDOW);
    assertThat(kind.defaultAlgorithm(List.of(minute, minute))).isEqualTo(Algorithm.SLIDING_WINDOW);
  }

  @Test
  void waitsForEverForALimitButNotForAPermit() {
    assertThat(kind.defaultWaiting().maxWait()).isEqualTo(Rule.FOREVER);
    assertThat(kind.defaultWaiting().maxWaitForConcurrency()).isEqualTo(SECONDS.toNanos(30));
  }

  private Match match(String settings) {
    Setting file = Setting.parse("jdbc { " + settings + " }");
    Match match = kind.match(file.get("jdbc"));
    assertThat(file.problems()).isEmpty();
    return match;
  }
}
