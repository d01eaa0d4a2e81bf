package dev.ratelimit.rule;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.kind.Kinds;
import dev.ratelimit.kind.httpserver.FakeRequest;
import dev.ratelimit.kind.jdbc.JdbcCall;
import dev.ratelimit.kind.jdbc.Sql;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MatchIndexTest {
  /** "Aa" and "BB" have one hash. A rule and a request may spell one letter differently. */
  private static final String SEGMENTS = "a b ab A Aa BB %61 a%2Fb a%25 %2A é %C3%A9 e\u0301 İ";

  private static final String LABELS = "a b ab A a-b 1";
  private static final String NAMES = "a b ab A a_b é É İ ı";

  private final Random random = new Random(8);

  private record Execution(Sql sql) implements JdbcCall {
    @Override
    public String rawUrl() {
      return "jdbc:h2:mem:";
    }
  }

  @ParameterizedTest
  @CsvSource({"http-server, false", "http-client, true"})
  void findsTheRequestRulesThatAScanFinds(String kind, boolean withPorts) {
    Supplier<String> host =
        () ->
            random.nextInt(10) == 0
                ? oneOf("::1 [::1] [::*] ::ffff:1.1")
                : several(LABELS + " * a*", ".") + oneOf(withPorts ? "~ . :* :80" : "~ .");
    Supplier<String> path =
        () -> "/" + several(SEGMENTS + " * ** a* *b ~", "/") + oneOf("~ ~ / /{id} /{id}/b");
    agreesWithAScan(
        kind,
        () -> setting("path", path) + setting("host", host) + setting("method", () -> "GET"),
        () ->
            new FakeRequest(oneOf("GET POST") + " /" + several(SEGMENTS + " ~ . .. a;b", "/"))
                .with(
                    "Host",
                    random.nextInt(10) == 0
                        ? oneOf("[::1] ::ffff:1.1 ~")
                        : several(LABELS, ".") + oneOf("~ .")));
  }

  @Test
  void findsTheStatementRulesThatAScanFinds() {
    Supplier<String> table = () -> several(NAMES + " `a.b` `B`", ".");
    agreesWithAScan(
        "jdbc",
        () ->
            setting("table", () -> several(NAMES + " * a* [b]", "."))
                + setting("statement", () -> oneOf("read write")),
        () ->
            statement(
                (random.nextBoolean() ? "select * from " : "delete from ")
                    + table.get()
                    + (random.nextBoolean() ? ", " : "; truncate table ")
                    + table.get()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          path = "/api/things%1$d/{id}"                | /api/things77/5    | a
          path = "/api/{tenant}/things%1$d/**"         | /api/x/things77    | a
          path = "/**/things%1$d"                      | /x/y/things77      | a
          path = "/s%2$d/s%3$d"                        | /s2/s17            | a
          path = ["/a/%1$d", "/b/%1$d"]                | /b/77/             | a
          path = "/api/**", host = "*.shop%1$d.example" | /api               | www.SHOP77.example
          path = "/api/%1$d", host = "shop.example"    | /api/77            | shop.example
          """)
  void leavesOneOfAThousandRequestRules(String settings, String path, String host) {
    MatchIndex index = new MatchIndex(thousand("http-server", settings));

    assertThat(index.candidates(new FakeRequest("GET " + path).with("Host", host)))
        .containsExactly(77);
    assertThat(index.candidates(new FakeRequest("GET /api/other").with("Host", "shop.example")))
        .isEmpty();
  }

  @Test
  void leavesOfAThousandStatementRulesThoseOfItsTables() {
    MatchIndex index = new MatchIndex(thousand("jdbc", "table = \"shop.t%d\""));

    assertThat(index.candidates(statement("select * from T9, shop.t3, other.t9, t1000")))
        .containsExactly(3, 9);
  }

  private void agreesWithAScan(String kind, Supplier<String> settings, Supplier<Call> calls) {
    int passed = 0;
    int spared = 0;
    for (int file = 0; file < 60; file++) {
      List<Match> matches =
          Stream.generate(() -> match(kind, settings.get())).limit(random.nextInt(40)).toList();
      MatchIndex index = new MatchIndex(matches);
      for (Call call : Stream.generate(calls).limit(200).toList()) {
        int[] candidates = index.candidates(call);
        int[] scanned = passing(IntStream.range(0, matches.size()), matches, call);

        assertThat(passing(IntStream.of(candidates), matches, call)).isEqualTo(scanned);
        passed += scanned.length;
        spared += matches.size() - candidates.length;
      }
    }
    assertThat(passed).isGreaterThan(10_000);
    assertThat(spared).isGreaterThan(10_000);
  }

  private static int[] passing(IntStream positions, List<Match> matches, Call call) {
    return positions.filter(position -> matches.get(position).test(call)).toArray();
  }

  private static List<Match> thousand(String kind, String settings) {
    return IntStream.range(0, 1_000)
        .mapToObj(i -> match(kind, settings.formatted(i, i / 30, i % 30)))
        .toList();
  }

  private static Match match(String name, String settings) {
    Kind kind =
        Kinds.all(line -> {}).stream().filter(k -> k.name().equals(name)).findAny().orElseThrow();
    Setting file = Setting.parse(name + " {\n" + settings + "\n}");
    Match match = kind.match(file.get(name));
    assertThat(file.problems()).isEmpty();
    return match;
  }

  private static Call statement(String text) {
    return new Execution(Sql.of(text));
  }

  /** Returns nothing, or the setting with one or two values. */
  private String setting(String name, Supplier<String> value) {
    int count = random.nextInt(3);
    return count == 0
        ? ""
        : Stream.generate(value).limit(count).collect(joining("\", \"", name + " = [\"", "\"]\n"));
  }

  private String several(String choices, String separator) {
    return Stream.generate(() -> oneOf(choices))
        .limit(1 + random.nextInt(3))
        .collect(joining(separator));
  }

  /** A tilde stands for nothing. */
  private String oneOf(String choices) {
    String[] all = choices.split(" ", -1);
    return all[random.nextInt(all.length)].replace("~", "");
  }
}
