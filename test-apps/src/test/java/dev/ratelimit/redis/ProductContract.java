package dev.ratelimit.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Jvm;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** What must hold on Redis and on Valkey alike. */
abstract class ProductContract extends FleetSuite {
  @Test
  void fourJvmsPassExactlyTheLimitUnderEachAlgorithmAndEveryKeyExpires() {
    Server server = server();
    write(
        "url = " + server.url() + PATIENT,
        "window: limit = 500/1000d",
        "log: limit = 500/1000d, algorithm = sliding-log",
        "fixed: limit = 500/1000d, algorithm = fixed-window",
        "tokens: limit = 1/1d, burst = 500",
        "leaky: limit = 500/1000d, algorithm = leaky-bucket, max-wait = 0",
        "warming: limit = 500/1000d, warm-up = 10d",
        "paced: limit = 40/s, algorithm = leaky-bucket, max-wait = forever",
        "brief: limit = 1000000/s, burst = 1");
    List<Jvm> fleet = fleet(4);

    for (String job : List.of("window", "log", "fixed", "tokens")) {
      AtomicInteger passed = new AtomicInteger();
      // The last permits may lie in a batch that has yet to be given back.
      Eventually.holds(
          () -> assertThat(passed.addAndGet(passing(fleet, 200, job))).isGreaterThanOrEqualTo(500));
      assertThat(passed.get() + passing(fleet, 200, job)).as(job).isEqualTo(500);
    }
    assertThat(passing(fleet, 20, "leaky")).isOne();
    assertThat(passing(fleet, 20, "warming")).isOne();
    long start = System.nanoTime();
    assertThat(passing(fleet, 5, "paced")).isEqualTo(40);
    assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(Duration.ofMillis(970));
    assertThat(passing(fleet, 1, "brief")).isPositive();

    assertThat(server.keys("*"))
        .hasSizeGreaterThanOrEqualTo(7)
        .allSatisfy(key -> assertThat(server.cli("PTTL", key)).isNotEqualTo("-1"))
        .allMatch(key -> key.matches("ratelimit:1:shop:(\\w*:[0-9a-f]{32}|(jvms|kept)\\{0})"));
    assertNoOutage(fleet);
  }
}
