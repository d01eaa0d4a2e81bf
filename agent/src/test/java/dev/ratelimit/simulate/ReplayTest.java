package dev.ratelimit.simulate;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.ratelimit.rule.Words;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplayTest extends Simulating {
  @Test
  void itSaysWhoWasTouchedAndTheWorstSpan() throws Exception {
    RuleReport rule =
        under(
            "key = client-ip, limit = 2/min, algorithm = fixed-window",
            linesAt("a", 57, 58, 59, 60, 61) + linesAt("b", 1));

    assertThat(counts(rule)).isEqualTo("5/0/1");
    assertThat(List.of(rule.clients, rule.clientsTouched)).containsExactly(2L, 1L);
    assertThat(rule.mostTouched)
        .extracting("client", "calls", "rejected")
        .containsExactly(tuple("client-ip=a", 5L, 1L));
    assertThat(rule.limits.get(0).worstSpan).isEqualTo(4);
  }

  @ParameterizedTest
  @CsvSource({"sliding-window", "sliding-log"})
  void theSmallestLimitSparesItsShareOfClientsAndOneLessDoesNot(String algorithm) throws Exception {
    Random random = new Random(2);
    String log =
        IntStream.range(0, 8_000)
            .mapToObj(
                i -> line("c" + (int) (2_000 * Math.pow(random.nextDouble(), 3)), i * 0.037) + "\n")
            .collect(joining());
    String settings = "key = client-ip, algorithm = " + algorithm + ", limit = ";
    Map<String, String> smallest = under(settings + "1/min", log).limits.get(0).smallestLimit;

    for (var share : Map.of("99%", 10, "99.9%", 1, "all", 0).entrySet()) {
      long permits = Words.parseRate(smallest.get(share.getKey())).permits();
      RuleReport enough = under(settings + permits + "/min", log);
      long mayTouch = enough.clients * share.getValue() / 1000;
      assertThat(enough.clientsTouched).isLessThanOrEqualTo(mayTouch);
      assertThat(under(settings + (permits - 1) + "/min", log).clientsTouched)
          .isGreaterThan(mayTouch);
    }
  }

  @ParameterizedTest
  @CsvSource({"false", "true"})
  void callsWaitOnTheVirtualClockAndADryRunCountsTheSame(boolean dryRun) throws Exception {
    RuleReport rule =
        under(
            "limit = 1/h, algorithm = leaky-bucket, max-wait = 2h, dry-run = " + dryRun,
            linesAt("a", 0, 0, 0, 0));

    assertThat(counts(rule)).isEqualTo("3/2/1");
    assertThat(rule.waitSeconds).containsEntry("p50", 3600.0).containsEntry("max", 7200.0);
    assertThat(rule.mostTouched)
        .extracting("client", "delayed", "rejected")
        .containsExactly(tuple("a", 2L, 1L));
  }

  @Test
  void aCallThatOneRuleRefusesIsChargedToNoOther() throws Exception {
    Report report =
        replay(
            "rules { one { http-server {}, key = client-ip, limit = 1/min }, all { http-server {}, limit = 2/min } }",
            linesAt("a", 0, 1, 2) + linesAt("b", 3));

    assertThat(report.rules).map(Simulating::counts).containsExactly("2/0/2", "2/0/0");
    assertThat(report.rules.get(1).refusedByOthers).isEqualTo(2);
  }

  @Test
  void theLoggedStatusFeedsCountWhenAndBreakers() throws Exception {
    String log = linesAt("a", 0, 0, 0) + (line("a", 1, "GET /", 500) + "\n").repeat(6);

    RuleReport failures = under("limit = 2/min, count-when.status = 5xx", log);
    assertThat(counts(failures)).isEqualTo("5/0/4");
    assertThat(failures.limits.get(0).smallestLimit).containsEntry("all", "6/min");
    assertThat(counts(under("breaker { min-calls = 5, failure-rate = 35 }", log)))
        .isEqualTo("5/0/4");
  }

  @Test
  void aPatternFeedsForwardedAddressesKeysAndConcurrency() throws Exception {
    String rules =
        """
        trusted-proxies = "10.0.0.0/8"
        rules {
          ip { http-server {}, key = client-ip, limit = 1/min, dry-run = true }
          busy { http-server {}, key = header.X-Api-Key, concurrency = 1 }
        }
        """;
    String log =
        """
        10.0.0.1 1000 500 GET / "192.0.2.1" k
        10.0.0.1 1499 500 GET / "192.0.2.2" k
        10.0.0.1 1500 500 GET / "192.0.2.3" k
        10.0.0.1 1501 500 GET / "192.0.2.1" other
        """;
    Report report =
        replay(
            rules,
            LogFormat.of("%h %{msec}t %{ms}T %m %U \"%{X-Forwarded-For}i\" %{x-api-key}i"),
            log);

    assertThat(report.rules)
        .map(rule -> counts(rule) + " " + rule.mostTouched.get(0).client)
        .containsExactly("2/0/1 client-ip=192.0.2.1", "3/0/1 header.X-Api-Key=k");
  }

  @Test
  void duringFollowsTheLogsTime() throws Exception {
    String rules =
        "time-zone = Europe/Paris\nrules.r { http-server {}, limit = 1/h, during = \"Mon 11:01-11:02\" }";

    assertThat(counts(replay(rules, linesAt("a", 0, 59, 60, 61, 62, 120)).rules.get(0)))
        .isEqualTo("1/0/2");
  }

  @Test
  void aSharedRuleCountsAsOneJvm() throws Exception {
    String rules =
        "redis { url = \"redis://127.0.0.1:1\", namespace = n, on-failure = reject }\nrules.r { http-server {}, limit = 2/min, store = redis }";
    RuleReport rule = replay(rules, linesAt("a", 0, 1, 2)).rules.get(0);

    assertThat(counts(rule)).isEqualTo("2/0/1");
    assertThat(rule.notes).singleElement().asString().contains("one JVM");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          jdbc {}, limit = 1/s                                  ; --traffic
          http-server.path = /nowhere, limit = 1/s              ; no request
          http-server.host = a.example, limit = 1/s             ; no host
          http-server {}, key = header.X-Api-Key, limit = 1/s   ; no header.X-Api-Key
          http-server {}, unless.cookie.id = 1, limit = 1/s     ; no cookie.id
          http-server {}, key = header.User-Agent, limit = 1/s  ; has header.User-Agent
          http-server {}, concurrency = 1                       ; no duration
          http-server {}, limit = 1/s, count-when.response.X = 1 ; count-when
          """)
  void aRuleThatTheLogCannotExerciseIsNeverShownAsRefusingNothing(String settings, String why)
      throws Exception {
    Report report = replay("rules.r { " + settings + " }", linesAt("a", 0, 0));

    assertThat(report.rules.get(0).notExercised).contains(why);
    assertThat(report.json()).contains("\"rejected\":null");
    assertThat(String.join("\n", report.text()))
        .contains("Not exercised")
        .doesNotContain("0 refused");
  }

  @Test
  void itSaysWhenSecondsAreTooCoarse() throws Exception {
    assertThat(under("limit = 10/s", linesAt("a", 0, 1)).notes)
        .singleElement()
        .asString()
        .contains("too coarse");
    assertThat(under("limit = 10/s", linesAt("a", 0, 1.5)).notes).isEmpty();
    assertThat(under("limit = 10/min", linesAt("a", 0, 1)).notes).isEmpty();
  }

  @Test
  void aFloodOfClientsIsEstimatedInBoundedMemoryAndLosesNoBusyOne() {
    Clients clients = new Clients(4_000, key -> Clients.UNMEASURED);
    for (int i = 0; i < 100_000; i++) {
      clients.named("10.0." + i / 256 + "." + i % 256).calls++;
      clients.named("busy").calls++;
    }

    assertThat(clients.sample().count()).isLessThan(4_000);
    assertThat(clients.sample().count() * clients.weight()).isBetween(90_000L, 110_000L);
    assertThat(clients.named("busy").calls).isEqualTo(100_000);
  }

  @Test
  void aHeaderExercisesARuleOnceAnyLineHasIt() throws Exception {
    String rules =
        "rules { r { http-server {}, key = header.User-Agent, limit = 1/min }, all { http-server {}, limit = 9/min } }";
    Report combined = replay(rules, linesAt("a", 0) + line("a", 1) + " \"-\" \"curl\"");

    assertThat(counts(combined.rules.get(0))).isEqualTo("2/0/0");
    assertThat(replay(rules, linesAt("a", 0, 1)).notes)
        .singleElement()
        .asString()
        .contains("Rule r held up");
  }

  @Test
  void itSaysWhenTrustedProxiesHaveNothingToGoOn() throws Exception {
    String rules =
        "trusted-proxies = \"10.0.0.0/8\"\nrules.r { http-server {}, key = client-ip, limit = 1/min }";

    assertThat(replay(rules, linesAt("10.0.0.1", 0)).text())
        .anyMatch(line -> line.contains("no X-Forwarded-For"))
        .anyMatch(line -> line.startsWith("1 request from"));
    assertThat(under("key = client-ip, limit = 1/min", linesAt("10.0.0.1", 0)).notes).isEmpty();
  }

  private RuleReport underOverlappingCalls(String settings) throws Exception {
    return replay(
            "time-zone = UTC\nrules.r { http-server {}, " + settings + " }",
            LogFormat.of("%h %{sec}t %T %m %U %s"),
            "a 1704103200 2 GET / 200\n".repeat(3))
        .rules
        .get(0);
  }

  @Test
  void noSmallestLimitIsGivenWhileCallsHoldPermitsThatMayNotCount() throws Exception {
    RuleReport rule = underOverlappingCalls("limit = 1/min, count-when.status = 401");

    assertThat(rule.limits.get(0).smallestLimit).isEmpty();
    assertThat(rule.notes).anyMatch(note -> note.startsWith("No smallest limit"));
  }

  @Test
  void aKeyWithAnOverrideCountsForTheWorstSpanButNotForTheSmallestLimit() throws Exception {
    RuleReport rule =
        under(
            "key = client-ip, limit = 2/min, overrides = [{ key = \"192.0.2.1\", limit = 3/min }]",
            linesAt("192.0.2.1", 0, 1, 2, 3) + linesAt("192.0.2.2", 4));

    assertThat(rule.limits.get(0).worstSpan).isEqualTo(3);
    assertThat(rule.limits.get(0).smallestLimit.values()).containsOnly("1/min");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "concurrency = 1, max-wait = 5s",
        "limit = 1/h, max-wait = 1h, during = \"09:00-10:01\""
      })
  void theClientsOfADryRunAddUpToItsTotals(String settings) throws Exception {
    RuleReport rule = underOverlappingCalls("dry-run = true, " + settings);

    assertThat(counts(rule)).isEqualTo("3/2/0");
    assertThat(rule.mostTouched).extracting("delayed", "rejected").containsExactly(tuple(2L, 0L));
  }
}
