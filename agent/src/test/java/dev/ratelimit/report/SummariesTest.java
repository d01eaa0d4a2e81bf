package dev.ratelimit.report;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.gate.Bench;
import dev.ratelimit.gate.Limiter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SummariesTest {
  private final List<String> lines = new ArrayList<>();

  @Test
  void aRuleGetsAtMostOneLineInTenSecondsAndItsTotalAtExit() {
    Bench bench = new Bench("login: limit = 1/h", "quiet: limit = 100/s");
    Summaries summaries = new Summaries(bench.gate, lines::add);

    for (int second = 0; second < 15; second++) {
      bench.passing(3);
      summaries.logNews(bench.now());
      bench.advance(ofSeconds(1));
    }
    List<Limiter> last = bench.gate.limiters();
    bench.gate.close(Duration.ZERO);
    summaries.logRest(last);

    assertThat(lines)
        .containsExactly(
            "login refused 2 calls", "login refused 30 calls", "in all: login refused 44 calls");
  }

  @Test
  void theTotalsAtExitLeaveOutNoRuleThatHasRefused() {
    Bench bench =
        new Bench("told: limit = 1/h, when.arg0 = a", "untold: limit = 1/h, when.arg0 = b");
    Summaries summaries = new Summaries(bench.gate, lines::add);
    bench.passing(3, "a");
    summaries.logNews(bench.now());
    summaries.logRest(bench.gate.limiters());
    bench.passing(2, "b");
    summaries.logRest(bench.gate.limiters());

    assertThat(lines)
        .containsExactly(
            "told refused 2 calls", "in all: told refused 2 calls; untold refused 1 call");
  }

  @Test
  void anArgumentAppearsOnlyAsAHash() {
    Bench bench = new Bench("api: key = arg0, limit = 1/h, dry-run = true");
    bench.passing(2, "secret-token");

    new Summaries(bench.gate, lines::add).logNews(bench.now());

    assertThat(lines)
        .singleElement()
        .asString()
        .startsWith("api (dry run) would have refused 1 call; first refused: ")
        .doesNotContain("secret");
  }

  @Test
  void forgottenKeysAreLogged() {
    Bench bench = new Bench("api: key = arg0, limit = 100/h, max-keys = 10");
    for (int key = 0; key < 50; key++) {
      bench.call(key);
    }

    new Summaries(bench.gate, lines::add).logNews(bench.now());

    assertThat(lines)
        .containsExactly("api forgot 40 keys still in use, to stay within max-keys = 10");
  }
}
