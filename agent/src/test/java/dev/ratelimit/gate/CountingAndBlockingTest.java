package dev.ratelimit.gate;

import static dev.ratelimit.gate.Ending.BAD;
import static dev.ratelimit.gate.Ending.GOOD;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.gate.Bench.Attempt;
import dev.ratelimit.gate.Refusal.Reason;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code count-when} and {@code block-for}. */
class CountingAndBlockingTest {
  private static final String FAILURES = "r: count-when.exception = \"*\", limit = 3/min";
  private static final String BLOCKING = ", block-for = 1h";

  @ParameterizedTest
  @ValueSource(strings = {"sliding-window", "sliding-log", "fixed-window", "token-bucket"})
  void onlyTheNamedOutcomesCount(String algorithm) {
    Bench bench = new Bench(FAILURES + ", algorithm = " + algorithm);

    assertThat(GOOD.of(300, bench)).isEqualTo(300);
    assertThat(BAD.of(10, bench)).isEqualTo(3);
    assertThat(GOOD.of(1, bench)).isZero();
  }

  @Test
  void aCallWhoseOutcomeIsNeverKnownCounts() {
    assertThat(new Bench(FAILURES).passing(10)).isEqualTo(3);
  }

  @Test
  void aRefundIsOfTheWholeCostAndOnlyToItsOwnRule() {
    Bench bench = new Bench(FAILURES + ", cost = arg0", "all: limit = 5/min");

    assertThat(GOOD.of(10, bench, 3)).isEqualTo(5);
  }

  @Test
  void callsThatAwaitTheirOutcomeHoldTheLimitButStartNoBlock() {
    Bench bench = new Bench(FAILURES + BLOCKING);
    List<Attempt> parallel = Stream.generate(bench::call).limit(50).toList();
    assertThat(parallel).filteredOn(Attempt::went).hasSize(3);

    parallel.get(0).end(BAD);
    parallel.get(1).end(BAD);
    assertThat(bench.call().refusal.reason()).isEqualTo(Reason.LIMIT);
    parallel.get(2).end(GOOD);

    assertThat(BAD.of(1, bench)).isEqualTo(1);
    assertThat(bench.call().refusal.reason()).isEqualTo(Reason.BLOCKED);
  }

  @Test
  void callsWaitInTurnForRefundsAndAreRefusedOnceNoneCanCome() {
    Bench bench = new Bench(FAILURES + ", max-wait = 5s");
    List<Attempt> calls = Stream.generate(bench::call).limit(6).toList();

    bench.advance(ofSeconds(1));
    calls.get(0).end(GOOD);
    assertThat(calls.get(3).wentAt()).isEqualTo(1000);
    assertThat(calls.subList(4, 6)).allMatch(Attempt::waits);

    calls.subList(1, 4).forEach(call -> call.end(BAD));
    assertThat(calls.subList(4, 6)).allMatch(call -> call.refusal.reason() == Reason.LIMIT);
  }

  @Test
  void aWaitForARefundEndsAtMaxWaitWithoutABlock() {
    Bench bench = new Bench(FAILURES + BLOCKING + ", max-wait = 5s");
    List<Attempt> calls = Stream.generate(bench::call).limit(4).toList();

    bench.advance(ofSeconds(10));
    assertThat(calls.get(3).decidedAt()).isEqualTo(5000);
    calls.get(0).end(GOOD);
    assertThat(bench.call().went()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"limit = 3/min", "limit = 3/2min", "limit = 3/min, slots = 7"})
  void aCallInProgressIsRefundedAfterAReload(String limit) {
    Bench bench = new Bench(FAILURES);
    Attempt slow = bench.call();
    bench.advance(ofSeconds(5));
    BAD.of(2, bench);

    bench.reload(FAILURES.replace("limit = 3/min", limit));
    slow.end(GOOD);

    assertThat(BAD.of(5, bench)).isEqualTo(1);
  }

  @Test
  void aBlockHoldsOneKeyForItsTimeHoweverOftenItTries() {
    Bench bench = new Bench("r: key = arg0, limit = 3/min" + BLOCKING);
    bench.passing(3, "a");
    assertThat(bench.call("a").refusal.retryAfter()).isEqualTo(ofHours(1).toNanos());

    for (int minute = 0; minute < 60; minute++) {
      bench.gate.sweep();
      assertThat(bench.passing(1, "a")).isZero();
      bench.advance(ofMinutes(1));
    }
    assertThat(bench.passing(3, "b")).isEqualTo(3);
    assertThat(bench.passing(3, "a")).isEqualTo(3);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void onlyTheRulesOwnLimitStartsABlock(boolean dryRun) {
    String settings = "r: limit = 3/s, concurrency = 1, cost = arg0, dry-run = " + dryRun;
    Bench bench = new Bench(settings + BLOCKING);
    Attempt first = bench.call(1);
    bench.passing(1, 1);
    first.end();
    bench.passing(1, 4);

    assertThat(bench.limiter("r").tally().rejected()).isEqualTo(2);
    assertThat(Census.of(bench.gate, bench.limiter("r")).blocked).isZero();
  }

  @Test
  void aReloadKeepsShortensOrLiftsABlock() {
    Bench bench = new Bench("r: limit = 1/s" + BLOCKING);
    bench.passing(2);
    bench.advance(ofMinutes(1));

    bench.reload("r: limit = 100/s" + BLOCKING);
    assertThat(bench.call().refusal.retryAfter()).isEqualTo(ofMinutes(59).toNanos());
    bench.reload("r: limit = 100/s, block-for = 3min");
    assertThat(bench.call().refusal.retryAfter()).isEqualTo(ofMinutes(2).toNanos());
    bench.reload("r: limit = 100/s");
    assertThat(bench.call().went()).isTrue();
  }

  @Test
  void aLongerBlockForBringsBackNoBlockThatHasEnded() {
    Bench bench = new Bench("r: limit = 1/s, block-for = 1min");
    bench.passing(2);
    bench.advance(ofMinutes(2));

    bench.reload("r: limit = 1/s" + BLOCKING);

    assertThat(bench.call().went()).isTrue();
  }

  @Test
  void aDryRunCountsRefundsAndBlocksAndRefusesNothing() {
    Bench bench = new Bench(FAILURES + BLOCKING + ", dry-run = true");

    assertThat(GOOD.of(10, bench) + BAD.of(5, bench)).isEqualTo(15);
    bench.advance(ofMinutes(30));
    assertThat(GOOD.of(4, bench)).isEqualTo(4);

    assertThat(bench.limiter("r").tally().admitted()).isEqualTo(13);
    assertThat(bench.limiter("r").tally().rejected()).isEqualTo(6);
  }
}
