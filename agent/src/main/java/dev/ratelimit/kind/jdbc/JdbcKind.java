package dev.ratelimit.kind.jdbc;

import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.ratelimit.limit.Rate;
import dev.ratelimit.rule.Algorithm;
import dev.ratelimit.rule.Call;
import dev.ratelimit.rule.Key;
import dev.ratelimit.rule.Kind;
import dev.ratelimit.rule.Match;
import dev.ratelimit.rule.Rule;
import dev.ratelimit.rule.Setting;
import dev.ratelimit.rule.Waiting;
import java.util.List;
import java.util.Locale;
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
    switch (name.toLowerCase(Locale.ROOT)) {
      case "statement":
        return new JdbcKey("statement", call -> wordFor(jdbc.firstOperation(call.sql())));
      case "table":
        return new JdbcKey("table", call -> jdbc.firstTable(call.sql()));
      case "url":
        return new JdbcKey("url", JdbcUrl::of);
      case "sql":
        return new JdbcKey("sql", call -> call.sql().masked());
      default:
        return null;
    }
  }

  @Override
  public List<String> keyNames() {
    return JdbcMatch.SETTINGS;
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

  private interface Reader {
    @Nullable String read(JdbcCall call);
  }

  private static final class JdbcKey implements Key {
    private final String name;
    private final Reader reader;

    JdbcKey(String name, Reader reader) {
      this.name = name;
      this.reader = reader;
    }

    @Override
    public String name() {
      return name;
    }

    @Override
    public @Nullable String valueIn(Call call) {
      return reader.read((JdbcCall) call);
    }

    @Override
    public boolean isSecret() {
      return false;
    }
  }
}
