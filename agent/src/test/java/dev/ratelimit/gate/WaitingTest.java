package dev.ratelimit.gate;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.gate.Bench.Attempt;
import dev.ratelimit.gate.Refusal.Reason;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WaitingTest {
  private static final String PACED = "algorithm = leaky-bucket, max-wait = forever";

  private static List<Attempt> times(int calls, Supplier<Attempt> call) {
    return Stream.generate(call).limit(calls).toList();
  }

  @Test
  void sevenCallsAtALeakyBucketGoAsInNginx() {
    Bench bench = new Bench("r: limit = 1/s, algorithm = leaky-bucket, max-wait = 5s");
    List<Attempt> calls = times(7, bench::call);
    assertThat(calls.get(6).refusal.retryAfter()).isEqualTo(ofSeconds(6).toNanos());

    bench.advance(ofSeconds(10));

    assertThat(calls.subList(0, 6))
        .map(Attempt::wentAt)
        .containsExactly(0L, 1000L, 2000L, 3000L, 4000L, 5000L);
    assertThat(bench.limiter("r").tally().delayed()).isEqualTo(5);
    assertThat(bench.limiter("r").waiting()).isZero();
  }

  @Test
  void oneKeysQueueUsesUpNoSharedLimit() {
    Bench bench = new Bench("user: key = arg0, limit = 1/s, " + PACED, "global: limit = 3/s");
    List<Attempt> flood = times(50, () -> bench.call("flood"));

    for (int second = 0; second < 10; second++) {
      assertThat(bench.call("a" + second).went()).isTrue();
      assertThat(bench.call("b" + second).went()).isTrue();
      bench.advance(ofSeconds(1));
    }

    assertThat(flood).filteredOn(Attempt::went).hasSize(11);
  }

  @Test
  void oneKeysQueueHoldsUpNoSharedLine() {
    Bench bench =
        new Bench("user: key = arg0, limit = 1/min, " + PACED, "global: limit = 10/s, " + PACED);
    bench.call("first");
    List<Attempt> flood = times(3, () -> bench.call("flood"));
    Attempt other = bench.call("other");

    bench.advance(ofMinutes(3));

    assertThat(other.wentAt()).isEqualTo(200);
    assertThat(flood).map(Attempt::wentAt).containsExactly(100L, 60_100L, 120_100L);
  }

  @Test
  void aCallUnderTwoBusyRulesIsNotSentBackAndForthForEver() {
    Bench bench = new Bench("a: limit = 1/s, " + PACED, "b: limit = 1/s, " + PACED);
    bench.callUnder("a");
    bench.advance(ofMillis(500));
    bench.callUnder("b");
    Attempt both = bench.callUnder("a b");
    times(100, () -> bench.callUnder("a"));
    times(100, () -> bench.callUnder("b"));

    bench.advance(ofSeconds(3));

    assertThat(both.went()).isTrue();
  }

  @Test
  void anInterruptedCallIsChargedToNoneAndTheNextMovesUp() {
    Bench bench = new Bench("paced: limit = 1/s, " + PACED, "quota: limit = 2/h");
    bench.call();
    Attempt interrupted = bench.call();
    Attempt next = bench.call();

    interrupted.interrupt();
    bench.advance(ofSeconds(5));

    assertThat(interrupted.refusal.reason()).isEqualTo(Reason.INTERRUPTED);
    assertThat(next.wentAt()).isEqualTo(1000);
  }

  @Test
  void oneKeyMayFillHalfOfMaxWaiting() {
    Bench bench = new Bench("r: key = arg0, limit = 1/s, max-waiting = 6, " + PACED);

    for (String key : List.of("a", "b")) {
      List<Attempt> calls = times(10, () -> bench.call(key));
      assertThat(calls).filteredOn(Attempt::waits).hasSize(3);
      assertThat(calls.get(9).refusal.reason()).isEqualTo(Reason.LINE_FULL);
    }

    assertThat(bench.call("c").went()).isTrue();
    assertThat(bench.call("c").refusal.reason()).isEqualTo(Reason.LINE_FULL);
  }

  @Test
  void aCallIsRefusedRatherThanDelayedPastItsOwnTimeout() {
    Bench bench = new Bench("r: limit = 1/10s, " + PACED);
    bench.call();

    assertThat(bench.callWithin(ofSeconds(10)).refusal.reason()).isEqualTo(Reason.OWN_TIMEOUT);
    assertThat(bench.callWithin(ofSeconds(11)).waits()).isTrue();
  }

  @Test
  void aWaitForConcurrencyEndsAtTheCallsOwnTimeout() {
    Bench bench = new Bench("r: concurrency = 1, max-wait = forever");
    bench.call();
    Attempt second = bench.callWithin(ofSeconds(2));

    bench.advance(ofSeconds(5));

    assertThat(second.refusal.reason()).isEqualTo(Reason.OWN_TIMEOUT);
    assertThat(second.decidedAt()).isEqualTo(2000);
  }

  @Test
  void permitsGoToWaitingCallsInOrderUntilMaxWait() {
    Bench bench = new Bench("r: concurrency = 1, max-wait = 5s");
    List<Attempt> calls = times(3, bench::call);

    bench.advance(ofSeconds(1));
    calls.get(0).end();
    bench.advance(ofSeconds(10));

    assertThat(calls.get(1).wentAt()).isEqualTo(1000);
    assertThat(calls.get(2).refusal.rate()).isNull();
    assertThat(calls.get(2).decidedAt()).isEqualTo(5000);
  }

  @Test
  void aLargeCallGoesWholeInItsTurnAndLaterCallsWaitOffItsDebt() {
    Bench bench = new Bench("r: limit = 200/s, cost = arg0, " + PACED);
    bench.call(1);
    Attempt large = bench.call(5000);
    Attempt next = bench.call(1);

    bench.advance(ofMinutes(1));

    assertThat(large.wentAt()).isEqualTo(5);
    assertThat(next.wentAt()).isEqualTo(25_005);
  }

  @Test
  void smallCallsDoNotOvertakeALargeOne() {
    Bench bench = new Bench("r: limit = 10/s, cost = arg0, max-wait = 10s");
    bench.call(5);
    Attempt large = bench.call(10);
    Attempt small = bench.call(1);

    bench.advance(ofSeconds(5));

    assertThat(List.of(large.wentAt(), small.wentAt())).containsExactly(1000L, 2000L);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
  void randomTrafficKeepsEveryLimitAndLeavesNobodyWaiting(long seed) {
    Bench bench =
        new Bench(
            "user: key = arg0, limit = 3/s, algorithm = sliding-log, max-wait = 4s",
            "global: limit = 8/s, algorithm = sliding-log, max-wait = forever",
            "slots: key = arg0, concurrency = 2, max-wait = 2s",
            "paced: limit = 20/s, " + PACED);
    List<String> mixes = List.of("user global slots", "global paced", "user global paced");
    Random random = new Random(seed);
    List<Attempt> calls = new ArrayList<>();
    for (int i = 0; i < 600; i++) {
      calls.add(bench.callUnder(mixes.get(random.nextInt(3)), "k" + random.nextInt(4)));
      bench.advance(ofMillis(random.nextInt(200)));
      if (random.nextInt(4) == 0) {
        calls.stream().filter(Attempt::went).toList().forEach(Attempt::end);
      }
    }
    bench.advance(ofMinutes(5));

    assertThat(calls).noneMatch(Attempt::waits);
    assertThat(bench.gate.limiters()).allMatch(limiter -> limiter.waiting() == 0);
    List<Long> times = calls.stream().filter(Attempt::went).map(Attempt::wentAt).sorted().toList();
    assertThat(times).hasSizeGreaterThan(400);
    for (int i = 8; i < times.size(); i++) {
      assertThat(times.get(i) - times.get(i - 8)).isGreaterThanOrEqualTo(1000);
    }
  }

  @Test
  void aCallBehindOthersOfItsKeyHoldsUpNoSharedLine() {
    Bench bench =
        new Bench(
            "all: limit = 10/s, " + PACED,
            "user: key = arg0, cost = arg1, limit = 100/8s, max-wait = forever");
    bench.call("big", 1);
    bench.call("big", 100);
    bench.call("big", 1);
    Attempt other = bench.call("other", 1);

    bench.advance(ofSeconds(20));

    assertThat(other.wentAt()).isEqualTo(100);
  }

  @Test
  void aCallUnderTwoBusyConcurrencyRulesGetsItsTurn() {
    Bench bench =
        new Bench("a: concurrency = 1, max-wait = 30s", "b: concurrency = 1, max-wait = 30s");
    List<Attempt> calls = new ArrayList<>(List.of(bench.callUnder("a"), bench.callUnder("b")));
    Attempt both = bench.callUnder("a b");

    for (int round = 0; round < 10 && both.waits(); round++) {
      calls.add(bench.callUnder(round % 2 == 0 ? "a" : "b"));
      bench.advance(ofMillis(10));
      calls.get(round).end();
    }

    assertThat(both.went()).isTrue();
  }
}
