package dev.ratelimit.hook.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.fuzz.FuzzTarget;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Takes a line as a response's Retry-After header, and the rest as its Date. */
class RetryAfterFuzzTest extends FuzzTarget {
  @Override
  protected List<String> seeds() {
    return List.of(
        "120",
        " 1.5 ",
        "99999999999999999999999",
        "Sun, 06 Nov 1994 08:50:07 GMT\nSun, 06 Nov 1994 08:49:37 GMT",
        "31 Dec 9999 23:59 -1800\n1 Jan 0001 00:00 +1800",
        "31 Dec 9 23:9 -1800\n1 Jan 978584801 0:0 +00");
  }

  @Override
  protected void check(String input) {
    String asked = halves(input)[0];
    String date = halves(input)[1];

    long pause = pauseOf(429, asked, date);

    assertThat(pause).isNotNegative();
    assertThat(pauseOf(200, asked, date)).isZero();
    if (asked.matches("\\d{1,9}")) {
      assertThat(pause).isEqualTo(TimeUnit.SECONDS.toNanos(Long.parseLong(asked)));
    } else if (asked.matches("[1-9]\\d{10,}")) {
      assertThat(pause).isEqualTo(Long.MAX_VALUE);
    } else if (asked.contains(":")) {
      assertThat(pauseOf(503, asked, asked)).isZero();
    } else if (!asked.trim().matches("[\\d.]+")) {
      assertThat(pause).isZero();
    }
  }

  private static long pauseOf(int status, String retryAfter, String date) {
    return new ClientResponse(status, Map.of("Retry-After", retryAfter, "Date", date)::get).pause();
  }
}
