package dev.ratelimit.kind.jdbc;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.sf.jsqlparser.JSQLParserException;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.Statement;
import net.sf.jsqlparser.statement.delete.Delete;
import net.sf.jsqlparser.statement.insert.Insert;
import net.sf.jsqlparser.statement.merge.Merge;
import net.sf.jsqlparser.statement.update.Update;
import net.sf.jsqlparser.util.TablesNamesFinder;

class SqlPropertiesTest {
  private static final List<String> FRAGMENTS =
      List.of(
          ("select from join with as insert into update delete set merge truncate table explain"
                  + " analyze begin declare create drop procedure copy load top or all only in a q"
                  + " e 1 1e 0x ( ) , ; . ' \" ` [ ] $ $$ \\ /* */ /*! -- # : @ ? { = - \n İ")
              .split(" ", -1));

  @Property(tries = 400, seed = "20")
  void agreesWithAFullParser(@ForAll long seed) throws JSQLParserException {
    String text = new RandomSql(seed, 0).statement();

    assertThat(Stream.of(Sql.of(text).operations).map(Operation::toString))
        .as(text)
        .containsExactlyInAnyOrderElementsOf(parsedOperations(text));
  }

  @Property(tries = 400, seed = "21")
  void masksTextsThatDifferOnlyInValuesAndSpacingAlike(@ForAll long seed) {
    Sql one = Sql.of(new RandomSql(seed, 1).statement());
    Sql other = Sql.of(new RandomSql(seed, 2).statement());

    assertThat(one.masked()).isEqualTo(other.masked()).doesNotContain("'");
    assertThat(Sql.of(one.masked()).operations).isEqualTo(one.operations);
  }

  @Property(tries = 20_000, seed = "22")
  void noNonsenseHidesAnEarlierWrite(@ForAll long seed) {
    Random random = new Random(seed);
    String nonsense =
        random
            .ints(random.nextInt(12), 0, FRAGMENTS.size())
            .mapToObj(i -> FRAGMENTS.get(i) + (random.nextBoolean() ? " " : ""))
            .collect(joining());
    Sql sql = Sql.of("DELETE FROM orders;" + nonsense);

    assertThat(sql.operations[0]).as(nonsense).hasToString("delete orders");
    assertThat(sql.masked()).as(nonsense).startsWith("DELETE FROM orders;");
  }

  private static List<String> parsedOperations(String text) throws JSQLParserException {
    Statement parsed = CCJSqlParserUtil.parse(text, parser -> parser.withTimeOut(120_000));
    if (parsed instanceof Insert insert) {
      return write("insert", insert.getTable());
    } else if (parsed instanceof Update update) {
      return write("update", update.getTable());
    } else if (parsed instanceof Delete delete) {
      return write("delete", delete.getTable());
    } else if (parsed instanceof Merge merge) {
      return write("merge", merge.getTable());
    }
    return new TablesNamesFinder<Void>()
        .getTables(parsed).stream().map(table -> "read " + plain(table)).distinct().toList();
  }

  private static List<String> write(String verb, Table table) {
    return List.of(verb + " " + plain(table.getFullyQualifiedName()));
  }

  private static String plain(String name) {
    return name.replaceAll("[\"`]", "").toLowerCase(Locale.ROOT);
  }
}
