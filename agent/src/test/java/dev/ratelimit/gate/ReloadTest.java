package dev.ratelimit.gate;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.gate.Bench.Attempt;
import dev.ratelimit.rule.Rule;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReloadTest {
  static final List<String> COUNTING =
      List.of("sliding-window", "sliding-log", "fixed-window", "token-bucket");

  static Stream<Arguments> pairs() {
    return COUNTING.stream().flatMap(from -> COUNTING.stream().map(to -> Arguments.of(from, to)));
  }

  private static String rule(String limit, String algorithm) {
    return "r: key = arg0, limit = %s, algorithm = %s".formatted(limit, algorithm);
  }

  @Test
  void anUnchangedRuleKeepsItsStateAndItsCounts() {
    Bench bench = new Bench("r: limit = 3/min");
    bench.passing(5);

    bench.reload("other: limit = 100/s", "r: limit = 3/min");

    assertThat(bench.passing(5)).isZero();
    assertThat(bench.limiter("r").tally().rejected()).isEqualTo(7);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "limit = 4/10s, slots = 10",
        "limit = 4/10s, slots = 20",
        "limit = 4/10s, slots = 5"
      })
  void aReloadHoldsNoPermitOfAWindowBackForLonger(String changed) {
    Bench bench = new Bench("r: limit = 5/10s, slots = 10");
    bench.passing(1);
    bench.advance(ofMillis(900));
    bench.passing(1);
    bench.advance(ofMillis(300));
    bench.passing(1);

    bench.reload("r: " + changed);
    bench.advance(ofMillis(100));
    assertThat(bench.passing(9)).isEqualTo(1);

    bench.advance(ofMillis(9_599));
    assertThat(bench.passing(9)).isZero();
    bench.advance(ofMillis(1));
    assertThat(bench.passing(9)).as("those of 0 and 900 ms").isEqualTo(2);
    bench.advance(ofMillis(300));
    assertThat(bench.passing(9)).as("that of 1,200 ms").isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"sliding-window", "sliding-log"})
  void underALoweredLimitAKeyGoesOnAsSoonAsEnoughIsBack(String algorithm) {
    Bench bench = new Bench(rule("10/10s", algorithm));
    for (int second = 0; second < 9; second++) {
      bench.passing(1, "k");
      bench.advance(ofSeconds(1));
    }

    bench.reload(rule("3/10s", algorithm));

    bench.advance(ofMillis(6_999));
    assertThat(bench.passing(9, "k")).isZero();
    bench.advance(ofMillis(1));
    assertThat(bench.passing(9, "k")).as("at 16 s, when two are in use").isEqualTo(1);
  }

  @ParameterizedTest
  @MethodSource("pairs")
  void aRaisedLimitKeepsWhatWasUsed(String from, String to) {
    Bench bench = new Bench(rule("5/h", from));
    bench.passing(9, "k");

    bench.reload(rule("8/h", to));

    assertThat(bench.passing(9, "k")).isEqualTo(3);
    assertThat(bench.passing(9, "fresh")).isEqualTo(8);
  }

  @ParameterizedTest
  @MethodSource("pairs")
  void loweringALimitAndRaisingItAgainRefillsNothing(String from, String to) {
    Bench bench = new Bench(rule("100/h", from));
    bench.passing(90, "k");

    bench.reload(rule("5/h", to));
    assertThat(bench.passing(1, "k")).isZero();
    bench.reload(rule("0/h", to));
    bench.reload(rule("100/h", from));

    assertThat(bench.passing(100, "k")).isEqualTo(10);
  }

  @ParameterizedTest
  @FieldSource("COUNTING")
  void aLoweredLimitLocksNoKeyOutForMoreThanAPeriod(String algorithm) {
    Bench bench = new Bench(rule("1000/s", algorithm));
    bench.passing(1000, "k");

    bench.reload(rule("1/min", algorithm));
    bench.advance(ofSeconds(60));

    assertThat(bench.passing(2, "k")).isOne();
  }

  @ParameterizedTest
  @FieldSource("COUNTING")
  void constantReloadingNeitherRefillsNorStarves(String algorithm) {
    Bench bench = new Bench(rule("10/s", algorithm));
    int passed = 0;
    for (int reload = 0; reload < 200; reload++) {
      passed += bench.passing(20, "k");
      bench.advance(ofMillis(50));
      bench.reload(rule(reload % 2 == 0 ? "9/s" : "10/s", algorithm));
    }

    assertThat(passed).isBetween(90, 110);
  }

  @Test
  void permitsComeBackWhenTheyWouldHave() {
    Bench bench = new Bench("r: limit = 5/min");
    bench.passing(5);
    bench.advance(ofSeconds(50));

    bench.reload("r: limit = 4/min");

    assertThat(bench.call().refusal.retryAfter()).isEqualTo(ofSeconds(10).toNanos());
  }

  @Test
  void aLargeCallsDebtIsPaidAtTheNewRate() {
    String paced = "cost = arg0, algorithm = leaky-bucket, max-wait = forever";
    Bench bench = new Bench("r: limit = 200/s, " + paced);
    bench.call(5000);
    Attempt next = bench.call(1);

    bench.reload("r: limit = 1000/s, " + paced);
    bench.advance(ofSeconds(30));

    assertThat(next.wentAt()).isEqualTo(5000);
  }

  @Test
  void aWarmKeyStaysWarm() {
    Bench bench = new Bench("r: limit = 10/s, warm-up = 4s");
    underLoad(bench, ofSeconds(8));

    bench.reload("r: limit = 11/s, warm-up = 4s");

    assertThat(underLoad(bench, ofSeconds(1))).isBetween(9, 12);
  }

  private static int underLoad(Bench bench, Duration time) {
    int passed = 0;
    for (long millis = 0; millis < time.toMillis(); millis++) {
      passed += bench.passing(1);
      bench.advance(ofMillis(1));
    }
    return passed;
  }

  @Test
  void heldPermitsStayCounted() {
    Bench bench = new Bench("r: key = arg0, concurrency = 2");
    Attempt first = bench.call("k");
    Attempt second = bench.call("k");

    bench.reload("r: key = arg0, concurrency = 1");
    first.end();

    assertThat(bench.call("k").went()).isFalse();
    second.end();
    assertThat(bench.call("k").went()).isTrue();
    assertThat(bench.limiter("r").tally().inProgress()).isOne();
  }

  @Test
  void callsWaitingOnARemovedRuleGoAndPayTheOthers() {
    Bench bench = new Bench("gone: limit = 1/h, max-wait = forever", "stays: limit = 3/h");
    List<Attempt> calls = Stream.generate(bench::call).limit(4).toList();

    bench.reload("stays: limit = 3/h");

    assertThat(calls).map(Attempt::went).containsExactly(true, true, true, false);
    assertThat(bench.gate.waiters).isEmpty();
  }

  @Test
  void waitingCallsGoAsSoonAsARaisedLimitHasRoom() {
    Bench bench = new Bench("r: concurrency = 1, max-wait = forever");
    List<Attempt> calls = Stream.generate(bench::call).limit(4).toList();

    bench.reload("r: concurrency = 3, max-wait = forever");

    assertThat(calls).map(Attempt::went).containsExactly(true, true, true, false);
  }

  @Test
  void enforcingADryRunStartsFromNothing() {
    Bench bench = new Bench("r: limit = 2/h, dry-run = true");
    bench.passing(10);

    bench.reload("r: limit = 2/h");

    assertThat(bench.passing(10)).isEqualTo(2);
    assertThat(bench.limiter("r").tally().rejected()).isEqualTo(8);
  }

  @Test
  void theMostRefusedKeysStandOutOfAFlood() {
    Bench bench = new Bench("r: key = arg0, limit = 1/h");
    bench.passing(11, "heavy");
    for (int key = 0; key < 5000; key++) {
      bench.passing(2, "light" + key);
    }

    assertThat(bench.limiter("r").tally().mostRefused(3)).hasSize(3).containsEntry("heavy", 10L);
  }

  @Test
  void changingTheKeyLetsWaitingCallsGoOnlyInTurn() {
    Bench bench = new Bench("r: concurrency = 1, max-wait = forever");
    List<Attempt> calls = Stream.generate(bench::call).limit(4).toList();

    bench.reload("r: key = arg0, concurrency = 1, max-wait = forever");
    calls.get(0).end();
    assertThat(calls).map(Attempt::went).containsExactly(true, true, false, false);

    bench.reload();
    assertThat(calls).allMatch(Attempt::went);
  }

  @Test
  void aReplacedRuleHoldsUntilItsHooksAreGoneAndThenKeepsNoKey() {
    Bench bench = new Bench("old: key = arg0, limit = 1/h");
    Limiter old = bench.limiter("old");
    bench.call("k");

    bench.gate.load(
        Bench.parse("new: limit = 1/h"),
        () -> assertThat(bench.start(List.of(old), Rule.FOREVER, "k").went()).isFalse());

    assertThat(old.keys()).isZero();
  }
}
