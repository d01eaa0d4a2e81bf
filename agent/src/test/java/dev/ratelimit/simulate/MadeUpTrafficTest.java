package dev.ratelimit.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MadeUpTrafficTest extends Simulating {
  private static final long CALL_TIME = 100_000_000;

  private RuleReport run(String shape, int clients, String settings) throws Exception {
    return new MadeUpTraffic(shape, null, 0, clients, CALL_TIME)
        .run(read("rules.r { " + settings + " }", true))
        .rules
        .get(0);
  }

  @Test
  void aSpikePassesAFixedWindowTwiceOver() throws Exception {
    assertThat(run("spike", 1, "http-server {}, limit = 100/min, max-wait = 0").compared)
        .map(each -> each.algorithm + " " + each.limits.get(0).worstSpan)
        .containsExactly(
            "sliding-window 100",
            "sliding-log 100",
            "fixed-window 200",
            "token-bucket 119",
            "leaky-bucket 20");
  }

  @Test
  void aLeakyBucketEvensOutABurst() throws Exception {
    RuleReport rule = run("burst", 1, "jdbc {}, limit = 100/s");

    assertThat(counts(rule)).isEqualTo("600/597/0");
    assertThat(rule.chart.calls.get("delayed")).containsOnly(4, 5);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          steady; http-server.path = /a, key = header.X, limit = 10/s, algorithm = sliding-log ; 120/0/120
          steady; method = "a.B.c", key = arg0, cost = 2, limit = 10/s, algorithm = sliding-log ; 60/0/60
          steady; http-client {}, limit = 10/s, algorithm = fixed-window, max-wait = 0 ; 60/0/180
          steady; method = "a.B.c", concurrency = 5 ; 30/0/90
          ramp  ; jdbc {}, limit = 0/s ; 0/0/12
          """)
  void rulesOfEveryKindGetTwiceWhatTheyAllowFromEachClient(
      String shape, String settings, String expected) throws Exception {
    assertThat(counts(run(shape, 2, settings))).isEqualTo(expected);
  }

  @Test
  void aSpikeFindsTheBoundaryOfAWindowInAnyZoneAndHours() throws Exception {
    String rules =
        "time-zone = Asia/Tokyo\nrules.r { jdbc {}, limit = 10/day, algorithm = fixed-window, during = \"Sun 11:00-11:02\" }";
    Report report = new MadeUpTraffic("spike", null, 0, 1, CALL_TIME).run(read(rules, false));

    assertThat(counts(report.rules.get(0))).isEqualTo("20/0/0");
  }

  @Test
  void overridesAreComparedUnderEachAlgorithmToo() throws Exception {
    String settings =
        "method = \"a.B.c\", key = arg0, limit = 100/s, max-wait = 0, overrides = [{ key = client-1, limit = 10/s }]";

    assertThat(run("spike", 1, settings).compared)
        .map(each -> each.admitted)
        .startsWith(10L, 10L, 20L);
  }

  @Test
  void trafficThatWouldTakeHoursIsDeclined() throws Exception {
    assertThat(run("steady", 1, "jdbc {}, limit = 1000000000/day").notExercised).contains("--rate");
  }

  @Test
  void aSpikeFindsTheEdgeOfAMonth() throws Exception {
    Variants rules =
        read("rules.r { http-server {}, limit = 100/month, algorithm = fixed-window }", false);

    assertThat(counts(new MadeUpTraffic("spike", null, 0, 1, CALL_TIME).run(rules).rules.get(0)))
        .isEqualTo("200/0/0");
  }

  @Test
  void anAdaptiveConcurrencyIsNotExercised() throws Exception {
    assertThat(run("steady", 1, "http-server {}, concurrency = adaptive").notExercised)
        .contains("adaptive");
  }

  @Test
  void itSaysWhyARuleWithoutALimitIsNotCompared() throws Exception {
    assertThat(run("steady", 1, "jdbc {}, concurrency = 2").notes)
        .anyMatch(note -> note.startsWith("No algorithms are compared"));
  }
}
