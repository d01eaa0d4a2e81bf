package dev.ratelimit.kind.jdbc;

import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.ratelimit.limit.Rate;
import dev.ratelimit.rule.Algorithm;
import dev.ratelimit.rule.Call;
import dev.ratelimit.rule.Glob;
import dev.ratelimit.rule.Key;
import dev.ratelimit.rule.Kind;
import dev.ratelimit.rule.LetterCase;
import dev.ratelimit.rule.Match;
import dev.ratelimit.rule.Outcome;
import dev.ratelimit.rule.OutcomeKeys;
import dev.ratelimit.rule.Rule;
import dev.ratelimit.rule.Setting;
import dev.ratelimit.rule.SimpleKey;
import dev.ratelimit.rule.Values;
import dev.ratelimit.rule.Waiting;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** SQL statements that the application executes through JDBC. */
public final class JdbcKind implements Kind {
  /** Bounded, as the database cannot see a deadlock that runs through a permit. */
  private static final long MAX_WAIT_FOR_CONCURRENCY = SECONDS.toNanos(30);

  private static final int MAX_WAITING = 10_000;

  @Override
  public String name() {
    return "jdbc";
  }

  @Override
  public Match match(Setting value) {
    return new JdbcMatch(value);
  }

  @Override
  public @Nullable Key key(String name, Match match) {
    JdbcMatch jdbc = (JdbcMatch) match;
    switch (LetterCase.fold(name)) {
      case "statement":
        return ofStatement("statement", call -> wordFor(jdbc.firstOperation(call.sql())))
            .expecting(JdbcKind::expectVerb)
            .testing(anyOperation(jdbc, JdbcKind::wordFor));
      case "table":
        return ofStatement("table", call -> jdbc.firstTable(call.sql()))
            .expecting((text, values) -> expectTable(text, values, jdbc))
            .testing(anyOperation(jdbc, operation -> operation.table));
      case "url":
        return ofStatement("url", JdbcUrl::of).expecting(JdbcKind::expectUrl);
      case "sql":
        return ofStatement("sql", call -> call.sql().masked())
            .expecting((text, values) -> values.addIgnoringCase(JdbcMatch.text(text).toString()))
            .testing(JdbcKind::hasSqlAmong);
      default:
        return null;
    }
  }

  @Override
  public List<String> keyNames() {
    return JdbcMatch.SETTINGS;
  }

  @Override
  public @Nullable Key outcomeKey(String name) {
    return name.equalsIgnoreCase("result")
        ? SimpleKey.plain("result", JdbcKind::resultOf)
        : OutcomeKeys.exception(name);
  }

  @Override
  public List<String> outcomeKeyNames() {
    return Arrays.asList(OutcomeKeys.EXCEPTION, "result");
  }

  /** A database likes an even load, but nobody wants 1000/h to mean one statement in 3.6 s. */
  @Override
  public Algorithm defaultAlgorithm(List<Rate> rates) {
    boolean smooth = rates.size() == 1 && rates.get(0).periodNanos() <= MINUTES.toNanos(1);
    return smooth ? Algorithm.LEAKY_BUCKET : Algorithm.SLIDING_WINDOW;
  }

  @Override
  public Waiting defaultWaiting() {
    return new Waiting(Rule.FOREVER, MAX_WAIT_FOR_CONCURRENCY, MAX_WAITING);
  }

  private static @Nullable String wordFor(@Nullable Operation operation) {
    return operation == null ? null : operation.verb.word;
  }

  private static SimpleKey ofStatement(String name, Function<JdbcCall, @Nullable String> reader) {
    return SimpleKey.plain(name, call -> reader.apply((JdbcCall) call));
  }

  /** A text may hold several statements, and a read several tables. Any of them will do. */
  private static BiPredicate<Values, Call> anyOperation(
      JdbcMatch match, Function<Operation, @Nullable String> part) {
    return (values, call) -> match.selectsAny(call, each -> values.contains(part.apply(each)));
  }

  private static void expectVerb(String text, Values values) {
    Verb named = JdbcMatch.verb(text);
    Stream.of(Verb.values()).filter(named::covers).forEach(verb -> values.addExact(verb.word));
  }

  private static void expectTable(String text, Values values, JdbcMatch match) {
    TablePattern pattern = new TablePattern(text);
    if (pattern.toString().indexOf('.') < 0) {
      values.add(pattern.toString());
      return;
    }
    Predicate<Operation> test =
        each -> each.qualifiedTable != null && pattern.matches(each.qualifiedTable);
    values.addTestOfCall("a schema", call -> match.selectsAny(call, test));
  }

  private static void expectUrl(String text, Values values) {
    Glob glob = JdbcMatch.url(text);
    values.addPattern(url -> JdbcMatch.matchesUrl(glob, url));
  }

  private static boolean hasSqlAmong(Values values, Call call) {
    Sql sql = ((JdbcCall) call).sql();
    return values.contains(sql.masked()) || values.contains(sql.text);
  }

  /** Leaves out result sets, which have no value to compare. */
  private static @Nullable String resultOf(Call call) {
    Object result = ((Outcome) call).result();
    return result instanceof Number || result instanceof Boolean ? result.toString() : null;
  }
}
