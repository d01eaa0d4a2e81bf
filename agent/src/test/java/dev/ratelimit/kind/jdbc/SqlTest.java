package dev.ratelimit.kind.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.Timeout.ThreadMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqlTest {
  static Stream<Arguments> statements() throws IOException {
    try (InputStream table = SqlTest.class.getResourceAsStream("statements.txt")) {
      return new String(table.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.isEmpty() && !line.startsWith("%"))
          .map(line -> line.replace('¶', '\n').split(" =>", -1))
          .map(sides -> Arguments.of(sides[0], sides[1].trim()));
    }
  }

  @ParameterizedTest
  @MethodSource("statements")
  void findsWhatATextDoes(String text, String operations) {
    assertThat(operationsOf(text)).as(text).isEqualTo(operations);
    assertThat(Sql.of(text).isGated()).isEqualTo(!operations.isEmpty());
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
          ~  SELECT\t*  /* why */ FROM t1 -- end~        => SELECT * FROM t1
          SET a = 'it''s', b = N'x', c = $$y$$, d = E'\\'' => SET a = ?, b = ?, c = ?, d = ?
          VALUES (1, -2.5e-3, .5, 0xFF, X'00', a - 1)    => VALUES (?, ?, ?, ?, ?, a - ?)
          WHERE a IN (1, 'b', NULL, -3) AND b in( ?,? )  => WHERE a IN (?) AND b in(?)
          WHERE a IN (:a1, :a2) OR a IN ($1, $2)         => WHERE a IN (?) OR a IN (?)
          WHERE a IN (1, b) OR a IN (SELECT 1)           => WHERE a IN (?, b) OR a IN (SELECT ?)
          SELECT "a  1", t.c2 FROM [t 3] WHERE x = :x    => SELECT "a  1", t.c2 FROM [t 3] WHERE x = :x
          WHERE "a" = "ann" AND b = "t"."c" OR d IN ("e") => WHERE "a" = ? AND b = "t"."c" OR d IN (?)
          INTO "t" ("a") VALUES ("ann") RETURNING "a"    => INTO "t" ("a") VALUES (?) RETURNING "a"
          ALTER USER scott IDENTIFIED BY tiger           => ALTER USER scott IDENTIFIED BY ?
          SET password = 'never closed                   => SET password = ?
          """)
  void masksValuesAndFoldsWhatVariesWithThem(String text, String masked) {
    assertThat(Sql.of(text).masked()).isEqualTo(masked);
  }

  /** At this size, quadratic work would take hours and recursion would overflow the stack. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "(",
        ")",
        "/*",
        "/* /* */",
        "'",
        "\\'",
        "\"",
        "[",
        "a[",
        "$a",
        "$a$b",
        "q'[",
        "a.",
        ";",
        "(SELECT * FROM ",
        "WITH a AS (",
        "IN (1,",
        "DELETE FROM a ",
        "EXPLAIN ANALYZE ",
        "{",
        "SET STATEMENT ",
        "UPDATE TOP (",
        "BEGIN ",
        "İ",
        "Σ"
      })
  @Timeout(value = 2, unit = MINUTES, threadMode = ThreadMode.SEPARATE_THREAD)
  void getsThroughAPieceThatIsRepeatedWithoutEnd(String piece) {
    Sql sql = Sql.of("DELETE FROM orders; " + piece.repeat(1_000_000 / piece.length()));

    assertThat(sql.operations[0]).hasToString("delete orders");
    assertThat(sql.masked()).startsWith("DELETE FROM orders;");
  }

  @Test
  void tellsApartAnyNumberOfTablesThatHaveOneHashCode() {
    List<String> names = List.of("");
    for (int i = 0; i < 15; i++) {
      names = names.stream().flatMap(name -> Stream.of(name + "an", name + "c0")).toList();
    }

    assertThat(Sql.of("SELECT * FROM " + String.join(", ", names)).operations).hasSize(1 << 15);
  }

  @ParameterizedTest
  @CsvSource({"kayıt, KAYIT", "işlem, İŞLEM", "πελάτες, ΠΕΛΆΤΕΣ"})
  void aTableIsTheSameInItsOwnLanguagesCapitals(String small, String capital) {
    assertThat(
            new TablePattern(small).matches(Sql.of("DELETE FROM " + capital).operations[0].table))
        .isTrue();
  }

  @Test
  void findsAWriteBehindAnyDepthOfParentheses() {
    String deep = "(".repeat(5000) + "1" + ")".repeat(5000);

    assertThat(operationsOf("WITH x AS (SELECT " + deep + ") DELETE FROM a")).isEqualTo("delete a");
  }

  @Test
  void remembersOrdinaryTextsButNotHugeOnes() {
    String ordinary = "INSERT INTO orders VALUES (1)";
    String huge = ordinary + ", (1)".repeat(100_000);

    // Other tests may have filled the cache, which then takes only a text that keeps coming.
    assertThat(Stream.generate(() -> Sql.of(ordinary)).limit(100).distinct()).hasSizeLessThan(100);
    assertThat(Sql.of(huge)).isNotSameAs(Sql.of(huge));
    assertThat(operationsOf(huge)).isEqualTo("insert orders");
  }

  @Test
  void forgetsTextsOnceTheyAddUpToTooManyCharacters() {
    String padding = " ".repeat(10_000);
    Sql[] first = new Sql[1000];
    for (int i = 0; i < first.length; i++) {
      first[i] = Sql.of("SELECT " + i + padding);
    }

    assertThat(Stream.of(first).filter(sql -> Sql.of(sql.text) == sql)).hasSizeLessThan(200);
  }

  static String operationsOf(String text) {
    return Stream.of(Sql.of(text).operations).map(Operation::toString).collect(joining(", "));
  }
}
