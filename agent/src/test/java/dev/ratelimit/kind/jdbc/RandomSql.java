package dev.ratelimit.kind.jdbc;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** Makes valid statements from a small grammar. One seed picks the shape, one the values. */
final class RandomSql {
  private static final int MAX_DEPTH = 5;

  /** The first choice of each symbol leads to an end. */
  private static final Map<String, List<String>> SHAPES =
      Map.of(
          "<statement>",
          List.of(
              "<query>",
              "<query> UNION ALL <query>",
              "SELECT <value> FROM <from> FOR UPDATE",
              "WITH w AS ( <query> ) SELECT a FROM w , <table>",
              "INSERT INTO <table> ( a , b ) VALUES ( <value> , <value> )",
              "insert into <table> <query>",
              "INSERT INTO <table> VALUES ( <literal> ) ON DUPLICATE KEY UPDATE a = <value>",
              "UPDATE <table> SET a = <value> , b = <value> WHERE <test>",
              "WITH w AS ( <query> ) DELETE FROM <table> WHERE <test>",
              "MERGE INTO <table> t USING ( <query> ) s ON ( <test> )"
                  + " WHEN MATCHED THEN UPDATE SET a = <value>"),
          "<query>",
          List.of(
              "SELECT a FROM <table>",
              "select <value> , <value> from <from> where <test>",
              "SELECT DISTINCT <value> FROM <from> GROUP BY a , b HAVING <test>"),
          "<from>",
          List.of(
              "<table>",
              "<table> x , <from>",
              "<from> LEFT JOIN <table> AS y ON <test>",
              "<from> JOIN <table> USING ( a , b )",
              "( <query> ) z"),
          "<test>",
          List.of(
              "a = <literal>",
              "a IN ( <literals> )",
              "a IN ( <query> )",
              "EXISTS ( <query> ) AND <test>",
              "a IS DISTINCT FROM b"),
          "<value>",
          List.of(
              "<literal>",
              "x.a",
              "\"from\"",
              "coalesce ( <value> , b )",
              "EXTRACT ( YEAR FROM b )",
              "( <query> )",
              "CASE WHEN <test> THEN <value> END"),
          "<table>",
          List.of(
              "orders", "Items", "shop.users", "\"Select\"", "`log`", "db.\"S\".t_1", "updates"));

  private static final Map<String, List<String>> VALUES =
      Map.of(
          "<literal>",
          List.of("7", "-1.5e3", "''", "'it''s'", "'; DELETE FROM t --'", "'/* ('", "?"),
          "<literals>",
          List.of("<literal>", "<literal> , <literals>"));

  private static final List<String> SPACES =
      List.of(" ", " ", " ", "\n\t", " /* FROM x; ' */ ", " -- DELETE FROM y (\n");

  private final Random shape;
  private final Random values;

  RandomSql(long shapeSeed, long valueSeed) {
    shape = new Random(shapeSeed);
    values = new Random(shapeSeed + valueSeed + 1);
  }

  String statement() {
    return expand("<statement>", 0);
  }

  private String expand(String symbol, int depth) {
    String choice;
    if (VALUES.containsKey(symbol)) {
      choice = pick(VALUES.get(symbol), values);
    } else if (SHAPES.containsKey(symbol)) {
      choice = depth < MAX_DEPTH ? pick(SHAPES.get(symbol), shape) : SHAPES.get(symbol).get(0);
    } else {
      return symbol + pick(SPACES, values);
    }
    Stream<String> parts =
        symbol.equals("<literal>") ? Stream.of(choice) : Stream.of(choice.split(" "));
    return parts.map(part -> expand(part, depth + 1)).collect(joining());
  }

  private static String pick(List<String> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
