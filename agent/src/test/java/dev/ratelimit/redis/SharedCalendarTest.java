package dev.ratelimit.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.limit.FixedWindow;
import dev.ratelimit.limit.Limit;
import dev.ratelimit.limit.Meter;
import dev.ratelimit.limit.Rate;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SharedCalendarTest {
  @RegisterExtension static final Lua LUA = new Lua();

  private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");
  private static final long HOUR = Duration.ofHours(1).toNanos();

  private static long nanos(Instant time) {
    return Duration.between(Instant.EPOCH, time).toNanos();
  }

  @ParameterizedTest
  @CsvSource({
    "2024-03-28T00:00:00Z, false, 1",
    "2024-10-24T00:00:00Z, false, 1",
    "2024-01-01T00:00:00Z, true, 1",
    "2024-10-25T00:00:00Z, false, 7",
    "2024-01-01T00:00:00Z, true, 7"
  })
  void sharedWindowsAreThoseOfTheCalendar(Instant from, boolean monthly, int cost) {
    Limit limit = new FixedWindow(monthly ? Rate.perMonths(2, 1) : new Rate(2, 24 * HOUR), BERLIN);
    Meter meter = limit.newMeter();
    String key = from + " " + cost;
    for (int step = 0; step < 400; step++) {
      long now = nanos(from) + step * (monthly ? 23 * HOUR : HOUR / 2);
      long wait = meter.waitFor(now, 0, cost);
      long shared = LUA.run(now, LUA.take(key, cost, limit)).wait;

      // Lua estimates the wait for a debt that reaches beyond the next window.
      assertThat(cost == 1 ? shared : Long.signum(shared))
          .as("step %d", step)
          .isEqualTo(cost == 1 ? wait : Long.signum(wait));
      if (wait == 0) {
        meter.take(now, cost, false);
      }
    }
  }

  @Test
  void aNewZoneMovesTheWindowAndKeepsWhatWasUsed() {
    Rate daily = new Rate(3, 24 * HOUR);
    long noon = nanos(Instant.parse("2024-01-30T12:00:00Z"));
    LUA.run(noon, LUA.take("moved", 2, new FixedWindow(daily)));

    Limit moved = new FixedWindow(daily, BERLIN);

    assertThat(LUA.passing(noon, "moved", moved)).isEqualTo(1);
    assertThat(LUA.passing(noon + 11 * HOUR, "moved", moved)).isEqualTo(3);
  }
}
