package dev.ratelimit.discover;

import static java.util.Objects.requireNonNull;

import dev.ratelimit.gate.Clock;
import dev.ratelimit.kind.httpclient.HttpClientKind;
import dev.ratelimit.kind.httpserver.HttpServerKind;
import dev.ratelimit.kind.jdbc.JdbcCall;
import dev.ratelimit.kind.jdbc.JdbcKind;
import dev.ratelimit.rule.Call;
import dev.ratelimit.rule.Counting;
import dev.ratelimit.rule.Key;
import dev.ratelimit.rule.Kind;
import dev.ratelimit.rule.Match;
import dev.ratelimit.rule.Rule;
import dev.ratelimit.rule.Setting;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** The hidden rules that show every request and statement to the watches, and limit nothing. */
final class Observers {
  private final Collection<Watch> watches;
  private final Clock clock;

  /** Follows a collection that may change while calls are recorded. */
  Observers(Collection<Watch> watches, Clock clock) {
    this.watches = watches;
    this.clock = clock;
  }

  List<Rule> rules() {
    return Arrays.asList(endpoints(), tables(), hosts());
  }

  private Rule endpoints() {
    Kind kind = new HttpServerKind(line -> {});
    Function<Call, String> method = key(kind, "method");
    Function<Call, String> path = key(kind, "path");
    return requests(
        kind,
        call -> {
          Subject endpoint = Subject.endpoint(method.apply(call), path.apply(call));
          record(watch -> watch.endpoints, Collections.singleton(endpoint), call);
        });
  }

  private Rule tables() {
    return rule(
        new JdbcKind(),
        new Recorder(
            call -> ((JdbcCall) call).sql().describeOperations(),
            call -> record(watch -> watch.tables, tablesOf((JdbcCall) call), call)));
  }

  private Rule hosts() {
    Kind kind = new HttpClientKind();
    Function<Call, String> name = key(kind, "host");
    return requests(
        kind,
        call -> {
          Subject host = Subject.host(name.apply(call));
          Set<Subject> hosts = host == null ? Collections.emptySet() : Collections.singleton(host);
          record(watch -> watch.hosts, hosts, call);
        });
  }

  private static Set<Subject> tablesOf(JdbcCall call) {
    Set<Subject> tables = new HashSet<>();
    call.sql()
        .forEachTable(
            (statement, name) -> {
              Subject table = Subject.table(statement, name);
              if (table != null) {
                tables.add(table);
              }
            });
    return tables;
  }

  private void record(Function<Watch, Ranking> ranking, Set<Subject> subjects, Call call) {
    long now = clock.now();
    for (Watch watch : watches) {
      ranking.apply(watch).add(subjects, call.size(), watch.second(now));
    }
  }

  private static Function<Call, String> key(Kind kind, String name) {
    Key key = requireNonNull(kind.key(name, everyCall(kind)));
    return call -> String.valueOf(key.valueIn(call));
  }

  private static Rule requests(Kind kind, Consumer<Call> record) {
    return rule(kind, new Recorder(call -> Counting.SHARED, record));
  }

  private static Rule rule(Kind kind, Recorder recorder) {
    return new Rule(
        "discover " + kind.name(),
        everyCall(kind),
        recorder,
        Collections.emptyList(),
        Rule.UNLIMITED,
        kind.defaultWaiting(),
        /* dryRun= */ true);
  }

  private static Match everyCall(Kind kind) {
    return kind.match(Setting.parse(""));
  }
}
