package dev.ratelimit.gate;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.gate.Bench.Attempt;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyTableTest {
  private static final int MAX_KEYS = 500;
  private static final int FLOOD = 20 * MAX_KEYS;

  private static Bench keyed(String settings) {
    return new Bench("r: key = arg0, max-keys = " + MAX_KEYS + ", " + settings);
  }

  private static int flood(Bench bench, int callsPerKey) {
    int passed = 0;
    for (int key = 0; key < FLOOD; key++) {
      passed += bench.passing(callsPerKey, "flood" + key);
    }
    return passed;
  }

  @ParameterizedTest
  @ValueSource(strings = {"sliding-window", "sliding-log", "fixed-window", "token-bucket"})
  void aFloodOfNewKeysPassesAndFreesNoKeyAtItsLimit(String algorithm) {
    Bench bench = keyed("limit = 5/h, algorithm = " + algorithm);
    assertThat(bench.passing(5, "victim")).isEqualTo(5);

    assertThat(flood(bench, 4)).isEqualTo(4 * FLOOD);

    assertThat(bench.passing(1, "victim")).isZero();
    assertThat(bench.limiter("r").keys()).isLessThanOrEqualTo(2 * MAX_KEYS);
    assertThat(bench.limiter("r").tally().forgotten()).isGreaterThanOrEqualTo(FLOOD - 2 * MAX_KEYS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "1s"})
  void aRefusedKeyOutlastsAFloodOfKeysThatAreAllAtTheirLimit(String maxWait) {
    Bench bench = keyed("limit = 1/h, max-wait = " + maxWait);
    assertThat(bench.passing(2, "victim")).isOne();

    assertThat(flood(bench, 1)).isEqualTo(FLOOD);

    assertThat(bench.passing(1, "victim")).isZero();
    assertThat(bench.limiter("r").keys()).isLessThanOrEqualTo(2 * MAX_KEYS);
  }

  @Test
  void aNewKeyIsLimitedInTheMiddleOfAFlood() {
    Bench bench = keyed("limit = 5/h");
    flood(bench, 2);

    int passed = 0;
    for (int round = 0; round < 20; round++) {
      passed += bench.passing(1, "newcomer");
      bench.passing(1, "more" + round);
    }

    assertThat(passed).isEqualTo(5);
  }

  @Test
  void aFloodLosesNoHeldPermit() {
    Bench bench = keyed("concurrency = 1, limit = 1/min");
    Attempt holder = bench.call("holder");
    bench.advance(ofMinutes(2));

    flood(bench, 2);
    bench.gate.sweep();

    assertThat(bench.call("holder").went()).isFalse();
    holder.end();
    assertThat(bench.call("holder").went()).isTrue();
  }

  @Test
  void idleKeysGoBeforeLightlyUsedOnes() {
    Bench bench = keyed("limit = 5/s");
    for (int key = 0; key < FLOOD; key++) {
      bench.call("key" + key);
      bench.advance(ofMillis(10));
    }

    assertThat(bench.limiter("r").tally().forgotten()).isZero();
  }

  @Test
  void aSweepFreesAllIdleKeys() {
    Bench bench = keyed("limit = 1/min");
    flood(bench, 2);

    bench.advance(ofMinutes(2));
    bench.gate.sweep();

    assertThat(bench.limiter("r").keys()).isZero();
  }

  @Test
  void aCallOfMoreKeysThanTheTableHoldsIsCharged() {
    Bench bench = new Bench("r: key = arg0, max-keys = 1, limit = 5/h");
    Limiter limiter = bench.limiter("r");
    Admission admission = new Admission(bench.gate);
    List.of("a", "b", "c").forEach(key -> admission.add(limiter, key, 1));

    admission.findCells();

    assertThat(admission.passIfFree(bench.now())).isTrue();
    assertThat(bench.passing(9, "c")).isEqualTo(4);
    bench.call("d");
    assertThat(limiter.keys()).isLessThanOrEqualTo(2);
  }

  @Test
  void asManyKeysAsTheTableHoldsAreAllRemembered() {
    Bench bench = keyed("limit = 5/h");
    for (int call = 0; call < 2 * MAX_KEYS; call++) {
      bench.call("key" + call % MAX_KEYS);
    }

    assertThat(bench.limiter("r").keys()).isEqualTo(MAX_KEYS);
    assertThat(bench.limiter("r").tally().forgotten()).isZero();
  }

  @Test
  void aLightKeyThatKeepsCallingOutlastsAFlood() {
    Bench bench = keyed("limit = 1000/h");
    int passed = 0;
    for (int key = 0; key < FLOOD; key++) {
      bench.passing(3, "flood" + key);
      passed += key % 25 == 0 ? bench.passing(1, "regular") : 0;
    }

    assertThat(passed + bench.passing(1000, "regular")).isEqualTo(1000);
  }

  @Test
  void keysWithOnlyALimitWriteNothingToTheExtrasThatTheyShare() {
    Bench bench = keyed("limit = 1/s, max-wait = 5s");
    bench.passing(3, "waits");
    bench.reload("r: key = arg0, limit = 0/s");
    bench.reload("r: key = arg0, limit = [1/s, 5/min], concurrency = 2, block-for = 1s");
    bench.passing(3, "holds");
    bench.limiter("r").reset(key -> true);

    assertThat(Extras.NONE).usingRecursiveComparison().isEqualTo(new Extras());
  }

  @Test
  void aReloadThatLowersBothTheLimitAndMaxKeysJudgesKeysByTheNewLimit() {
    Bench bench = keyed("limit = 100/h");
    for (int key = 0; key < 20; key++) {
      bench.passing(40, "key" + key);
    }

    bench.reload("r: key = arg0, max-keys = 10, limit = 10/h");

    assertThat(bench.limiter("r").tally().forgotten()).isZero();
    assertThat(bench.limiter("r").keys(key -> true)).hasSize(20);
  }

  @Test
  void aReloadThatLowersMaxKeysLeavesNoSurplusForCallsToEvict() {
    Bench bench = keyed("limit = 1/h");
    flood(bench, 1);
    for (int key = 0; key < MAX_KEYS; key++) {
      bench.call("late" + key);
    }

    bench.reload("r: key = arg0, max-keys = 10, limit = 1/h");

    assertThat(bench.limiter("r").keys()).isEqualTo(20);
  }

  @Test
  void aSparedKeyThatCallsDuringAResetIsReset() {
    Bench bench = keyed("limit = 5/h");
    List<String> victims = List.of("a", "b", "c", "d", "e", "f", "g", "h");
    victims.forEach(victim -> bench.passing(6, victim));
    flood(bench, 1);
    AtomicInteger visited = new AtomicInteger();

    int reset =
        bench
            .limiter("r")
            .reset(
                key -> {
                  if (visited.incrementAndGet() == MAX_KEYS - 10) {
                    victims.forEach(victim -> bench.limiter("r").store.cell(victim));
                  }
                  return victims.contains(key);
                });

    assertThat(reset).isEqualTo(victims.size());
    assertThat(victims).allMatch(victim -> bench.passing(6, victim) == 5);
  }
}
