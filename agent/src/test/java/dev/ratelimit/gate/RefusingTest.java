package dev.ratelimit.gate;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofNanos;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.ratelimit.gate.Bench.Attempt;
import org.junit.jupiter.api.Test;

class RefusingTest {
  @Test
  void aFloodingUserTakesNothingFromTheGlobalLimit() {
    Bench bench = new Bench("global: limit = 10/min", "user: key = arg0, limit = 2/min");

    assertThat(bench.passing(1000, "flood")).isEqualTo(2);
    int others = 0;
    for (int user = 0; user < 20; user++) {
      others += bench.passing(1, "user" + user);
    }

    assertThat(others).isEqualTo(8);
    assertThat(bench.limiter("user").tally().rejected()).isEqualTo(998);
    assertThat(bench.limiter("global").tally().rejected()).isEqualTo(12);
    assertThat(bench.limiter("user").tally().admitted()).isEqualTo(10);
  }

  @Test
  void aRefusalByTheGlobalLimitCostsTheUserNothing() {
    Bench bench = new Bench("user: key = arg0, limit = 2/h", "global: limit = 1/s");
    bench.call("other");

    assertThat(bench.passing(5, "me")).isZero();
    for (int second = 0; second < 2; second++) {
      bench.advance(ofSeconds(1));
      assertThat(bench.passing(5, "me")).isOne();
    }
  }

  @Test
  void aRetryAtTheStatedTimeSucceedsUnderAllRules() {
    Bench bench = new Bench("short: limit = 1/s", "long: limit = [\"5/s\", \"1/10s\"]");
    bench.call();
    bench.advance(ofMillis(800));

    for (int repeated = 0; repeated < 2; repeated++) {
      assertThat(bench.call().refusal.message())
          .isEqualTo("Rate limit \"long\" allows 1/10s; try again in 9.2s");
    }
    bench.advance(ofMillis(9200).minusNanos(1));
    assertThat(bench.call().went()).isFalse();
    bench.advance(ofNanos(1));
    assertThat(bench.call().went()).isTrue();
  }

  @Test
  void aRepeatedRefusalTakesNoLock() {
    Bench bench = new Bench("r: limit = 1/min");
    Cell cell = bench.call().admission.claims[0].cell;
    bench.call();

    cell.lock();
    Refusal refusal = assertTimeoutPreemptively(ofSeconds(20), () -> bench.call().refusal);

    assertThat(refusal.retryAfter()).isEqualTo(ofSeconds(60).toNanos());
  }

  @Test
  void aHopelessCallIsNotToldToRetry() {
    Bench large = new Bench("r: limit = 5/s, cost = arg0");
    Bench shut = new Bench("r: limit = 0/s, key = arg0");

    assertThat(large.call(6).refusal.message())
        .isEqualTo("Rate limit \"r\" allows 5/s, and this call alone costs more");
    assertThat(large.call(5).went()).isTrue();
    assertThat(shut.call("k").refusal.message()).isEqualTo("Rate limit \"r\" allows no calls");
    assertThat(shut.call("k").refusal.retryCanHelp()).isFalse();
  }

  @Test
  void aCostBelowOneAddsNoPermits() {
    Bench bench = new Bench("r: limit = 3/min, cost = arg0");

    assertThat(bench.passing(1, -5) + bench.passing(1, 0) + bench.passing(9, "x")).isEqualTo(3);
  }

  @Test
  void aPermitComesBackExactlyOnce() {
    Bench bench = new Bench("r: concurrency = 2");
    Attempt first = bench.call();
    bench.call();
    assertThat(bench.call().refusal.message())
        .isEqualTo("Rate limit \"r\" allows 2 at once; try again when a call has ended");

    first.end();
    first.end();

    assertThat(bench.call().went()).isTrue();
    assertThat(bench.call().went()).isFalse();
  }

  @Test
  void aRefundReopensAKeyThatWasKnownToBeRefused() {
    Bench bench = new Bench("r: limit = 1/min");
    Attempt first = bench.call();
    assertThat(bench.passing(2)).isZero();

    first.admission.refund();

    assertThat(bench.passing(2)).isOne();
    assertThat(bench.limiter("r").tally().admitted()).isOne();
  }

  @Test
  void oneKeyUnderTwoRulesHasTwoCounts() {
    Bench bench = new Bench("a: key = arg0, limit = 1/min", "b: key = arg0, limit = 1/min");

    assertThat(bench.callUnder("a", "k").went()).isTrue();
    assertThat(bench.callUnder("b", "k").went()).isTrue();
  }

  @Test
  void aDryRunCountsWhatItWouldRefuseAndAffectsNothing() {
    Bench bench = new Bench("dry: limit = 2/min, dry-run = true", "real: limit = 5/min");

    assertThat(bench.passing(10)).isEqualTo(5);
    assertThat(bench.limiter("dry").tally().admitted()).isEqualTo(2);
    assertThat(bench.limiter("dry").tally().rejected()).isEqualTo(3);
  }

  @Test
  void aDryRunCountsWhatItWouldDelay() {
    Bench bench =
        new Bench("dry: limit = 1/s, algorithm = leaky-bucket, max-wait = 5s, dry-run = true");

    assertThat(bench.passing(7)).isEqualTo(7);
    Tally tally = bench.limiter("dry").tally();
    assertThat(tally.admitted()).isEqualTo(6);
    assertThat(tally.delayed()).isEqualTo(5);
    assertThat(tally.waits().total()).isEqualTo(ofSeconds(15).toNanos());
    assertThat(tally.rejected()).isOne();
  }

  @Test
  void aDryRunOfConcurrencyCountsOnlyCallsThatItWouldAdmit() {
    Bench bench = new Bench("dry: concurrency = 1, dry-run = true");
    Attempt first = bench.call();
    assertThat(bench.call().went()).isTrue();
    first.end();
    bench.call();

    assertThat(bench.limiter("dry").tally().admitted()).isEqualTo(2);
    assertThat(bench.limiter("dry").tally().rejected()).isOne();
  }

  @Test
  void aDryRunThatWouldWaitForEverRefusesNothing() {
    Bench bench =
        new Bench("dry: limit = 2/s, max-wait = forever, max-waiting = 5, dry-run = true");

    bench.passing(100);

    assertThat(bench.limiter("dry").tally().admitted()).isEqualTo(100);
  }

  @Test
  void callsThatLackTheirKeyAreCounted() {
    Bench bench = new Bench("r: key = [arg0, \"arg1 or arg2\"], limit = 9/s");

    bench.call("a", "b");
    bench.call("a", null, "c");
    bench.call("a");
    bench.call();

    assertThat(bench.limiter("r").rule().counting().callsLackingKey()).isEqualTo(2);
  }

  @Test
  void aRuleThatIsShutOnlyDuringItsHoursSaysWhenTheyEnd() {
    Bench bench = new Bench("time-zone = UTC", "r: limit = 0/s, during = \"22:00-23:00\"");

    assertThat(bench.call().refusal.message()).contains("allows no calls; try again in 4");
  }
}
