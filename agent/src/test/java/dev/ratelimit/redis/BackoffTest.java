package dev.ratelimit.redis;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BackoffTest {
  private final Backoff backoff = new Backoff();

  private long millisAfterLasting(int seconds) {
    backoff.connected(0);
    return Duration.ofNanos(backoff.afterFailure(Duration.ofSeconds(seconds).toNanos())).toMillis();
  }

  @Test
  void eachRelapseDoublesThePauseUntilAConnectionLasts() {
    assertThat(Stream.of(1, 1, 1, 1, 1, 1, 1, 1, 10).map(this::millisAfterLasting))
        .containsExactly(250L, 500L, 1000L, 2000L, 4000L, 8000L, 16_000L, 16_000L, 250L);
  }

  @Test
  void aServerThatStaysDownIsTriedFourTimesASecond() {
    millisAfterLasting(1);

    assertThat(Stream.of(0L, 0L).map(backoff::afterFailure)).containsOnly(250_000_000L);
  }
}
