package dev.ratelimit.gate;

import static dev.ratelimit.gate.Ending.BAD;
import static dev.ratelimit.gate.Ending.GOOD;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.gate.Bench.Attempt;
import dev.ratelimit.gate.Refusal.Reason;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BreakerTest {
  private static final String RULE = "r: key = arg0, breaker { min-calls = 4, slow = 1min }";

  /** The default of 5 s with the most jitter. */
  private static final Duration PAUSE = ofMillis(6250);

  private static Bench opened() {
    Bench bench = new Bench(RULE);
    assertThat(BAD.of(10, bench)).isEqualTo(4);
    return bench;
  }

  @ParameterizedTest
  @CsvSource({"50, 0, 20", "50, 30, 30", "25, 60, 20", "100, 1, 100"})
  void opensAtItsRateOfFailuresOnceItHasSeenEnoughCalls(int percent, int good, int failures) {
    Bench bench = new Bench("r: breaker.failure-rate = " + percent);
    GOOD.of(good, bench);

    assertThat(BAD.of(100, bench)).isEqualTo(failures);
  }

  @Test
  void failuresOlderThanTheWindowAreForgotten() {
    Bench bench = new Bench(RULE);
    BAD.of(3, bench);
    bench.advance(ofSeconds(10));
    BAD.of(2, bench);
    bench.advance(ofSeconds(8));

    assertThat(BAD.of(10, bench)).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({"59999, true", "60000, false"})
  void slowCallsCountAsFailed(int millis, boolean staysClosed) {
    Bench bench = new Bench(RULE);
    List<Attempt> calls = Stream.generate(bench::call).limit(4).toList();
    bench.advance(ofMillis(millis));
    calls.forEach(call -> call.end(GOOD));

    assertThat(bench.call().went()).isEqualTo(staysClosed);
  }

  @Test
  void eachKeyOpensAloneAndForAPauseOfItsOwn() {
    Bench bench = new Bench(RULE);
    List<Long> pauses =
        IntStream.range(0, 20)
            .mapToObj(
                key -> {
                  assertThat(BAD.of(5, bench, key)).isEqualTo(4);
                  return bench.call(key).refusal.retryAfter();
                })
            .toList();

    assertThat(pauses).allMatch(each -> each >= ofSeconds(5).toNanos() && each <= PAUSE.toNanos());
    assertThat(pauses.stream().distinct()).hasSizeGreaterThan(10);
  }

  @Test
  void aSingleProbeGoesAndItsSuccessClosesWithACleanSlate() {
    Bench bench = opened();
    bench.advance(PAUSE);
    assertThat(BAD.of(10, bench)).isEqualTo(1);
    bench.advance(PAUSE);

    Attempt probe = bench.call();
    assertThat(bench.call().refusal.reason()).isEqualTo(Reason.BREAKER_OPEN);
    probe.end(GOOD);

    assertThat(BAD.of(10, bench)).isEqualTo(4);
  }

  @Test
  void aProbeThatNeverEndsIsFollowedByAnother() {
    Bench bench = opened();
    bench.advance(PAUSE);
    assertThat(bench.call().went()).isTrue();

    bench.advance(PAUSE);

    assertThat(GOOD.of(10, bench)).isEqualTo(10);
  }

  @Test
  void closesWhereHealthyCallsTakeLongerThanThePause() {
    Bench bench = opened();
    bench.advance(PAUSE);
    Attempt first = bench.call();
    bench.advance(PAUSE);
    assertThat(bench.call().went()).isTrue();

    first.end(GOOD);

    assertThat(GOOD.of(10, bench)).isEqualTo(10);
  }

  @Test
  void aSuccessFromBeforeItOpenedDoesNotCloseIt() {
    Bench bench = new Bench(RULE);
    Attempt early = bench.call();
    BAD.of(4, bench);

    early.end(GOOD);

    assertThat(bench.call().went()).isFalse();
  }

  @Test
  void aCallThatAnotherRuleRefusesUsesUpNoProbe() {
    Bench bench = opened();
    bench.reload(RULE, "shut: limit = 0/s");
    bench.advance(PAUSE);

    assertThat(bench.call().went()).isFalse();
    assertThat(bench.callUnder("r").went()).isTrue();
  }

  @Test
  void waitingCallsAreRefusedAsItOpens() {
    Bench bench = new Bench("r: breaker.min-calls = 1, concurrency = 1, max-wait = forever");
    List<Attempt> calls = Stream.generate(bench::call).limit(4).toList();

    calls.get(0).end(BAD);

    assertThat(calls.subList(1, 4)).allMatch(call -> call.refusal.reason() == Reason.BREAKER_OPEN);
  }

  @Test
  void staysOpenThroughAReloadUnlessThatRemovesIt() {
    Bench bench = opened();

    bench.reload("r: key = arg0, limit = 9/s, breaker.min-calls = 50");
    bench.gate.sweep();
    assertThat(bench.call().refusal.reason()).isEqualTo(Reason.BREAKER_OPEN);
    bench.reload("r: key = arg0, limit = 9/s");
    assertThat(bench.call().went()).isTrue();
  }

  @Test
  void aDryRunLearnsOnlyFromTheCallsThatWouldHaveGone() {
    Bench bench = new Bench(RULE + ", dry-run = true");

    assertThat(BAD.of(4, bench) + GOOD.of(6, bench)).isEqualTo(10);
    bench.advance(PAUSE);
    GOOD.of(5, bench);

    assertThat(bench.limiter("r").tally().rejected()).isEqualTo(6);
  }
}
