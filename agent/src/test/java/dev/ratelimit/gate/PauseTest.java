package dev.ratelimit.gate;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.gate.Bench.Attempt;
import dev.ratelimit.gate.Refusal.Reason;
import dev.ratelimit.rule.Call;
import dev.ratelimit.rule.Rule;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A server's {@code Retry-After}. */
class PauseTest {
  private final Bench bench = new Bench();

  private record Request(String server) implements Call {}

  private void load(String settings) {
    List<Rule> rules = Bench.parse("r: " + settings);
    rules.get(0).policies().pauses = true;
    bench.gate.load(rules);
  }

  private Attempt send(String server) {
    return bench.start(bench.gate.limiters(), Rule.FOREVER, new Request(server));
  }

  private static Ending retryAfter(Duration pause) {
    return new Ending(null, pause.toNanos());
  }

  @Test
  void callsToThatServerWaitAndThoseToOthersPassThem() {
    load("limit = 3/min, max-wait = 30s");
    send("a").end(retryAfter(ofSeconds(10)));

    Attempt paused = send("a");
    assertThat(send("b").wentAt()).isZero();
    bench.advance(ofSeconds(20));

    assertThat(paused.wentAt()).isEqualTo(10_000);
    assertThat(bench.limiter("r").tally().admitted()).isEqualTo(3);
    assertThat(bench.limiter("r").tally().delayed()).isEqualTo(1);
  }

  @Test
  void aPauseLastsFiveMinutesAtMostAndRefusesCallsThatCannotWait() {
    load("limit = 100/s, max-wait = 30s");
    send("a").end(retryAfter(ofHours(24)));

    Refusal refusal = send("a").refusal;
    assertThat(refusal.reason()).isEqualTo(Reason.PAUSED);
    assertThat(refusal.retryAfter()).isEqualTo(ofMinutes(5).toNanos());
    bench.advance(ofMinutes(5));
    assertThat(send("a").went()).isTrue();
  }

  @Test
  void aLaterAnswerLengthensAPauseButNeverShortensIt() {
    load("limit = 100/s, max-wait = 30s");
    List<Attempt> sent = List.of(send("a"), send("a"), send("a"));
    sent.get(0).end(retryAfter(ofSeconds(5)));
    Attempt paused = send("a");

    sent.get(1).end(retryAfter(ofSeconds(20)));
    sent.get(2).end(retryAfter(ofSeconds(1)));
    bench.advance(ofSeconds(30));

    assertThat(paused.wentAt()).isEqualTo(20_000);
  }

  @Test
  void callsLeaveAPauseAtTheRulesPace() {
    load("limit = 1/s, algorithm = leaky-bucket, max-wait = 30s");
    send("a").end(retryAfter(ofSeconds(10)));
    List<Attempt> calls = List.of(send("a"), send("a"), send("a"));

    bench.advance(ofSeconds(30));

    assertThat(calls.get(0).wentAt()).isEqualTo(10_000);
    assertThat(calls.get(2).wentAt()).isBetween(11_990L, 12_000L);
  }

  @Test
  void aPauseOutlastsAReloadButNotItsRule() {
    load("limit = 100/s, max-wait = 30s");
    send("a").end(retryAfter(ofSeconds(10)));

    load("limit = 200/s, max-wait = 30s");
    bench.gate.sweep();
    Attempt paused = send("a");
    assertThat(paused.waits()).isTrue();
    bench.reload();
    assertThat(paused.went()).isTrue();
  }

  @Test
  void aDryRunDoesNotPause() {
    load("limit = 100/s, dry-run = true");
    send("a").end(retryAfter(ofSeconds(10)));

    assertThat(send("a").went()).isTrue();
  }
}
