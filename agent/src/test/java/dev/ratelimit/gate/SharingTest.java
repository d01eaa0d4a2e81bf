package dev.ratelimit.gate;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ratelimit.gate.Bench.Attempt;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The gate's side of shared limits, with each round trip in slow motion. */
class SharingTest extends SharingFixture {
  @Test
  void aCallWaitsForTheTimeoutAndAfterItNoneWaits() {
    rules("r: limit = 5/h, store = redis");
    Attempt first = bench.call();

    bench.advance(ofSeconds(1));

    assertThat(first.wentAt()).isEqualTo(SlowStore.TIMEOUT.toMillis());
    assertThat(bench.passing(10)).isEqualTo(4);
  }

  @Test
  void permitsGoBackIfALocalRuleFillsDuringTheRoundTrip() {
    rules("shared: limit = 5/h, cost = 2, store = redis", "own: limit = 1/h");
    Attempt slow = bench.call();
    bench.callUnder("own");

    grant();

    assertThat(slow.refusal.rule().name()).isEqualTo("own");
    assertThat(store.told)
        .map(query -> query.action + " " + query.amount)
        .containsExactly("REFUND 2");
    assertThat(bench.call().waits()).isFalse();
    assertThat(store.open).isEmpty();
  }

  @Test
  void aRefusalIsRepeatedLocallyForASecond() {
    rules("r: limit = 5/h, store = redis");
    bench.call();
    answer(refuseFor(ofMinutes(10)));

    bench.advance(ofMillis(999));
    assertThat(bench.call().refusal.retryAfter()).isEqualTo(ofMillis(599_001).toNanos());
    assertThat(store.open).isEmpty();

    bench.advance(ofMillis(1));
    Attempt afterReset = bench.call();
    grant();
    assertThat(afterReset.went()).isTrue();
  }

  @Test
  void aRefusedLargeCallDoesNotRefuseASmallOne() {
    rules("r: limit = 5/h, cost = arg0, store = redis");
    bench.call(4);
    answer(refuseFor(ofMinutes(10)));

    assertThat(bench.call(5).refusal).isNotNull();
    assertThat(bench.call(1).waits()).isTrue();
  }

  @Test
  void onlyTheFirstInLineAsksAndTheOrderHolds() {
    rules("r: limit = 5/s, max-wait = 1min, store = redis");
    Attempt first = bench.call();
    answer(refuseFor(ofMillis(200)));
    Attempt second = bench.call();
    bench.advance(ofMillis(200));
    Attempt third = bench.call();

    assertThat(store.open).hasSize(1);
    assertThat(grant().get(0).waited).isTrue();
    assertThat(List.of(first, second, third))
        .map(Attempt::went)
        .containsExactly(true, false, false);
    grant();
    assertThat(List.of(second, third)).map(Attempt::went).containsExactly(true, false);
  }

  @Test
  void aCallInterruptedWhileItAsksFromTheLineGivesItsPermitBack() {
    rules("r: limit = 5/s, max-wait = 1min, store = redis");
    Attempt call = bench.call();
    answer(refuseFor(ofMillis(200)));
    bench.advance(ofMillis(200));

    call.interrupt();
    grant();

    assertThat(call.refusal.reason()).isEqualTo(Refusal.Reason.INTERRUPTED);
    assertThat(store.told).hasSize(1);
  }

  @Test
  void aHotKeyTakesABatchAndGivesBackWhatItHasNotSpentIn20Milliseconds() {
    rules("r: limit = 1000000/s, store = redis");
    long batch = 0;
    for (int calls = 0; batch == 0; calls++) {
      assertThat(calls).isLessThan(1000);
      bench.advance(Duration.ofNanos(100_000));
      bench.call();
      batch = grant().get(0).extra;
    }
    assertThat(batch).isEqualTo(100);
    assertThat(bench.passing(60)).isEqualTo(60);
    assertThat(store.open).isEmpty();

    bench.advance(ofMillis(20));
    assertThat(bench.call().waits()).isTrue();
    grant();
    await().untilAsserted(() -> assertThat(store.told).map(query -> query.amount).contains(40L));
  }

  @Test
  void aKeyBelowAThousandCallsASecondTakesNoBatch() {
    rules("r: limit = 1000000/s, store = redis");
    for (int calls = 0; calls < 200; calls++) {
      bench.advance(ofMillis(1));
      bench.call();
      assertThat(grant().get(0).extra).isZero();
    }
  }

  @Test
  void tenJvmsShareWhatWasLeftAndEachReportsItsOwnCalls() {
    rules("r: limit = 5000/h, store = redis");
    store.instances = 10;
    bench.call();
    answer(answer -> answer.used[0] = 4900);

    store.up = false;
    assertThat(bench.passing(100)).isEqualTo(10);

    store.up = true;
    store.epoch++;
    bench.gate.catchUp();
    Query report = grant().get(0);
    assertThat(report.amount).isZero();
    assertThat(report.known).containsExactly(4900);
    assertThat(report.untold).containsExactly(10);
  }

  @Test
  void aShareOfLessThanOneCallIsKeptOnAverage() {
    rules("r: limit = 5/min, store = redis");
    store.instances = 8;
    store.up = false;

    int passed = 0;
    for (int second = 0; second < 8 * 60; second++) {
      passed += bench.passing(2);
      bench.advance(ofSeconds(1));
    }

    assertThat(passed).isEqualTo(5);
  }

  @Test
  void aCallWaitsForARefundInAnotherJvm() {
    rules("r: limit = 1/10min, count-when.exception = \"*\", max-wait = 5s, store = redis");
    Attempt call = bench.call();
    assertThat(answer(refuseFor(ofMinutes(10)).andThen(answer -> answer.awaited = true)))
        .allMatch(query -> query.awaited);

    bench.advance(ofMillis(100));
    grant();

    assertThat(call.wentAt()).isEqualTo(100);
  }

  @Test
  void aBlockLastsThroughChangesOfStore() {
    String rule = "r: limit = 1/s, block-for = 1h";
    rules(rule);
    bench.passing(2);
    bench.advance(ofMinutes(10));

    bench.reload(rule + ", store = redis");
    assertThat(bench.call().refusal.reason()).isEqualTo(Refusal.Reason.BLOCKED);
    assertThat(store.told).map(query -> query.amount).containsExactly(ofMinutes(50).toNanos());

    bench.reload(rule);
    assertThat(bench.call().refusal.retryAfter()).isEqualTo(ofMinutes(50).toNanos());
  }
}
