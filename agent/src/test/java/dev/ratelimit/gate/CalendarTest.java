package dev.ratelimit.gate;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofNanos;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.gate.Bench.Attempt;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rules that know the date or the time of day. */
class CalendarTest {
  private static final String BERLIN = "time-zone = Europe/Berlin";
  private static final String NIGHTS = "r: during = \"22:00-06:00\", ";

  private static String fixed(String limit) {
    return "r: algorithm = fixed-window, limit = " + limit;
  }

  private static Bench at(String time, String... rules) {
    Bench bench = new Bench(rules);
    bench.advanceTo(time);
    return bench;
  }

  private static Duration retryAfter(Bench bench) {
    return ofNanos(bench.call().refusal.retryAfter());
  }

  @ParameterizedTest
  @CsvSource({
    "Europe/Berlin,  day,     2024-03-31T00:00+01:00, PT23H",
    "Europe/Berlin,  day,     2024-10-27T00:00+02:00, PT25H",
    "Europe/Berlin,  week,    2024-10-21T00:00+02:00, P7DT1H",
    "Europe/Berlin,  6h,      2024-03-31T01:00+01:00, PT4H",
    "Europe/Berlin,  2h,      2024-03-31T01:00+01:00, PT1H",
    "Europe/Berlin,  75min,   2024-10-27T02:10+01:00, PT1H50M",
    "Europe/Berlin,  h,       2024-10-27T02:30+02:00, PT30M",
    "Europe/Berlin,  s,       2024-10-27T02:59:59+02:00, PT1S",
    "Europe/Berlin,  month,   2024-10-01T00:00+02:00, P31DT1H",
    "America/Havana, day,     2024-11-03T00:30-04:00, PT24H30M",
    "America/Havana, day,     2024-03-09T23:00-05:00, PT1H",
    "Asia/Kolkata,   h,       2024-01-01T10:15+05:30, PT45M",
    "UTC-8,          day,     2024-01-01T23:00-08:00, PT1H",
    "UTC,            month,   2024-02-01T00:00Z,      P29D",
    "UTC,            month,   2024-12-31T23:59Z,      PT1M",
    "UTC,            3months, 2024-05-31T00:00Z,      P31D"
  })
  void aFixedWindowEndsByTheCalendarOfItsZone(
      String zone, String period, String time, Duration left) {
    Bench bench = at(time, "time-zone = " + zone, fixed("2/" + period));
    assertThat(bench.passing(3)).isEqualTo(2);
    assertThat(retryAfter(bench)).isEqualTo(left);

    bench.advance(left.minusNanos(1));
    bench.gate.sweep();
    assertThat(bench.passing(1)).isZero();
    bench.advance(ofNanos(1));
    assertThat(bench.passing(3)).isEqualTo(2);
  }

  @Test
  void aDebtFillsMonthsOfAnyLength() {
    Bench bench = at("2024-01-15T00:00Z", fixed("10/month, cost = arg0, max-wait = 1s"));
    bench.call(34);
    assertThat(retryAfter(bench)).isEqualTo(ofDays(17 + 29 + 31));

    bench.advanceTo("2024-04-01T00:00Z");
    assertThat(bench.passing(10)).isEqualTo(6);
    bench.advanceTo("2024-05-01T00:00Z");
    bench.call(1_000_000_000_000L);
    assertThat(retryAfter(bench)).isEqualTo(ofDays(36_500));
  }

  @Test
  void aReloadOnTheFirstOfALongMonthNeitherRefillsNorLeavesADebt() {
    Bench bench = at("2024-01-01T00:00Z", fixed("100/month"));
    bench.passing(100);

    bench.reload(fixed("101/month"));
    assertThat(bench.passing(5)).isEqualTo(1);
    bench.advanceTo("2024-02-01T00:00Z");
    assertThat(bench.passing(200)).isEqualTo(101);
  }

  @Test
  void aNewZoneOrPeriodMovesTheWindowAndKeepsWhatWasUsed() {
    Bench bench = at("2024-01-30T12:00Z", fixed("3/day"));
    bench.passing(2);

    bench.reload(BERLIN, fixed("3/day"));
    assertThat(bench.passing(3)).isEqualTo(1);
    assertThat(retryAfter(bench)).isEqualTo(ofHours(11));
    bench.reload(BERLIN, fixed("3/30d"));
    bench.reload(BERLIN, fixed("3/month"));
    assertThat(retryAfter(bench)).isEqualTo(ofHours(35));
  }

  @Test
  void outsideItsHoursARuleNeitherLimitsNorCounts() {
    Bench bench = at("2024-01-01T21:59+01:00", BERLIN, NIGHTS + "limit = 2/day");
    assertThat(bench.passing(10)).isEqualTo(10);

    bench.advance(ofMinutes(1));
    assertThat(bench.passing(10)).isEqualTo(2);
    assertThat(retryAfter(bench)).as("until the period ends").isEqualTo(ofHours(8));
    bench.advance(ofHours(8));
    assertThat(bench.passing(10)).isEqualTo(10);
  }

  @ParameterizedTest
  @CsvSource({
    "2024-03-30T22:00+01:00, 7, limit = 1/day",
    "2024-10-26T22:00+02:00, 9, limit = 1/day",
    "2024-10-26T22:00+02:00, 9, concurrency = 1"
  })
  void waitingCallsGoAsANightEndsInWhichTheClocksChange(String evening, int hours, String limit) {
    Bench bench = at(evening, BERLIN, NIGHTS + limit + ", max-wait = 10h");
    bench.call();
    List<Attempt> calls = Stream.generate(bench::call).limit(5).toList();

    bench.advance(ofHours(hours).minusMillis(1));
    assertThat(calls).allMatch(Attempt::waits);
    bench.advance(Duration.ofMillis(1));
    assertThat(calls).allMatch(Attempt::went);
    assertThat(bench.limiter("r").waiting()).isZero();
  }

  @Test
  void aCallThatItsHoursLetGoStillWaitsForOtherRules() {
    String wait = "max-wait = forever, limit = ";
    Bench bench =
        at("2024-01-01T05:59+01:00", BERLIN, NIGHTS + wait + "1/day", "s: " + wait + "1/2min");
    bench.call();
    Attempt second = bench.call();

    bench.advance(ofSeconds(119));
    assertThat(second.waits()).isTrue();
    bench.advance(ofSeconds(3));
    assertThat(second.went()).isTrue();
  }

  @Test
  void aReloadThatEndsThePeriodLetsWaitingCallsGoAndRefillsNothing() {
    String rule = NIGHTS + "limit = 1/day, max-wait = forever";
    Bench bench = at("2024-01-01T23:00+01:00", BERLIN, rule);
    bench.call();
    Attempt waiting = bench.call();

    bench.reload("time-zone = America/New_York", rule);
    assertThat(waiting.went()).isTrue();
    bench.reload(BERLIN, rule);
    assertThat(bench.call().waits()).isTrue();
  }

  @Test
  void aBlockRestsOutsideTheHours() {
    Bench bench = at("2024-01-01T05:00+01:00", BERLIN, NIGHTS + "limit = 1/s, block-for = 2d");
    bench.passing(2);

    bench.advance(ofHours(1));
    assertThat(bench.passing(5)).isEqualTo(5);
    bench.advance(ofHours(16));
    assertThat(bench.passing(1)).isZero();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aDryRunKnowsThatAWaitEndsWithTheHours(boolean dryRun) {
    String rule = NIGHTS + "limit = 1/day, max-wait = 2min, dry-run = " + dryRun;
    Bench bench = at("2024-01-01T05:57+01:00", BERLIN, rule);
    bench.passing(2);
    bench.advance(ofMinutes(2));
    bench.passing(3);
    bench.advance(ofMinutes(2));

    Tally tally = bench.limiter("r").tally();
    assertThat(List.of(tally.admitted(), tally.delayed(), tally.rejected()))
        .containsExactly(4L, 3L, 1L);
  }
}
