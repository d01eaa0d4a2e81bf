package dev.ratelimit.gate;

import static dev.ratelimit.gate.Ending.BAD;
import static dev.ratelimit.gate.Ending.GOOD;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.gate.Bench.Attempt;
import dev.ratelimit.rule.Outcome;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Keys whose limits are their own: by {@code overrides}, or by {@code concurrency = adaptive}. */
class AllowancesTest {
  private static final String PLANS =
      """
      r: key = arg0, limit = 2/min, overrides = [
        { key = "gold-*", limit = 5/min }
        { key = [gold-1, staff], limit = unlimited }
        { key = banned, limit = 0/s }
      ]
      """;
  private static final String ADAPTIVE = "r: key = arg0, concurrency = adaptive";

  /** Offers 100 calls together, over and over, to a service that takes them in turns. */
  private static int overload(Bench bench, String key, int workers) {
    for (int round = 0; round < 100; round++) {
      List<Attempt> calls =
          Stream.generate(() -> bench.call(key)).limit(100).filter(Attempt::went).toList();
      bench.advance(ofMillis(10L * Math.max(workers, calls.size()) / workers));
      calls.forEach(call -> call.end(GOOD));
    }
    return bench.limiter("r").store.cell(key).concurrency();
  }

  @ParameterizedTest
  @CsvSource({"free, 2", "gold-1, 5", "staff, 20", "banned, 0"})
  void theFirstOverrideThatMatchesHoldsAndADryRunCountsAlike(String key, int allowed) {
    Bench dry = new Bench(PLANS + "dry-run = true");

    assertThat(new Bench(PLANS).passing(20, key)).isEqualTo(allowed);
    assertThat(dry.passing(20, key)).isEqualTo(20);
    assertThat(dry.limiter("r").tally().admitted()).isEqualTo(allowed);
  }

  @Test
  void anExemptKeyMeetsNoBreaker() {
    Bench bench = new Bench(PLANS + "breaker.min-calls = 1");

    assertThat(BAD.of(5, bench, "staff")).isEqualTo(5);
    assertThat(BAD.of(5, bench, "gold-1")).isEqualTo(1);
  }

  @Test
  void aKeyThatChangesPlanKeepsWhatItHasUsed() {
    Bench bench = new Bench(PLANS);
    bench.passing(9, "silver-1");
    bench.passing(3, "gold-2");

    bench.reload(PLANS.replace("gold-*", "silver-*"));

    assertThat(bench.passing(9, "silver-1")).isEqualTo(3);
    assertThat(bench.passing(9, "gold-2")).isZero();
  }

  @Test
  void aWaitingCallGoesWhenAnOverrideGivesItsKeyRoom() {
    String rule = "r: key = arg0, concurrency = 1, max-wait = forever";
    Bench bench = new Bench(rule);
    List<Attempt> calls = Stream.generate(() -> bench.call("a")).limit(3).toList();

    bench.reload(rule + ", overrides { key = a, concurrency = 2 }");

    assertThat(calls).map(Attempt::went).containsExactly(true, true, false);
  }

  @Test
  void eachKeyFindsItsOwnConcurrencyAndKeepsItThroughAReload() {
    Bench bench = new Bench(ADAPTIVE);
    int small = overload(bench, "small", 4);
    assertThat(small).isBetween(3, 8);
    assertThat(overload(bench, "large", 50)).isBetween(35, 80);

    bench.reload(ADAPTIVE + ", limit = 1000/s");
    bench.gate.sweep();

    assertThat(Stream.generate(() -> bench.call("small")).limit(50).filter(Attempt::went))
        .hasSize(small);
  }

  @Test
  void anAdaptiveDryRunRefusesNothing() {
    Bench bench = new Bench(ADAPTIVE + ", dry-run = true");

    assertThat(Stream.generate(bench::call).limit(50)).allMatch(Attempt::went);
    assertThat(bench.limiter("r").tally().rejected()).isEqualTo(30);
  }

  @Test
  void longCallsDoNotLetAnAdaptiveProbeShutOutTheRest() {
    Bench bench = new Bench("r: concurrency = adaptive");
    for (int download = 0; download < 12; download++) {
      bench.call();
    }

    int passed = 0;
    for (int round = 0; round < 1000; round++) {
      List<Attempt> calls = Stream.generate(bench::call).limit(10).filter(Attempt::went).toList();
      bench.advance(Duration.ofMillis(100));
      calls.forEach(call -> call.end(new Outcome() {}));
      passed += calls.size();
    }

    assertThat(passed).as("of the 8,000 that a fixed 20 admits").isGreaterThan(7000);
  }
}
