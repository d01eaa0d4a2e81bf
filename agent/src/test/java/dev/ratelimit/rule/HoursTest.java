package dev.ratelimit.rule;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HoursTest extends RulesFileFixture {
  private static final String BERLIN = "Europe/Berlin";

  private static String file(String zone, String periods) {
    String list = "[\"" + periods.replace(" + ", "\", \"") + "\"]";
    return inRule("jdbc {}, limit = 1/s, during = " + list) + "\ntime-zone = \"" + zone + '"';
  }

  private Rule during(String zone, String periods) throws Exception {
    return read(file(zone, periods)).rules().get(0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Mon-Fri 08:00-18:00             | Mon-Fri 08:00-18:00
          monday to FRIDAY, 8:00 – 18:00  | Mon-Fri 08:00-18:00
          Mo..Fr: 0800-1800               | Mon-Fri 08:00-18:00
          weekdays 9am-5.30 PM            | Mon-Fri 09:00-17:30
          Tues, Thurs and Sundays 8-18    | Tue,Thu,Sun 08:00-18:00
          Sat Sun                         | Sat,Sun
          Fri-Mon 12am-12pm, 1pm-12am     | Fri-Mon 00:00-12:00,13:00-00:00
          22:00-6:00                      | every day 22:00-06:00
          every day 09:00-05:00           | Mon-Sun 09:00-05:00
          weekends + Wed 00:00-24:00      | Sat-Sun or Wed 00:00-24:00
          """)
  void periodsAreReadAsPeopleTypeThem(String typed, String said) throws Exception {
    assertThat(during("europe/berlin", typed).describe())
        .contains(" during " + said + " (Europe/Berlin): ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          UTC           | Mon-Firday           | did you mean "Friday"?
          UTC           | T 08:00-18:00        | use one of Monday
          UTC           | Mon-Fri 9-5          | could be read in two ways
          UTC           | 1-5pm                | could be read in two ways
          UTC           | 08:00-08:00          | for whole days
          UTC           | 08:00-24:30          | "24:30" is no time of day
          UTC           | 08:60-10:00          | is no time of day
          UTC           | Mon 08:00            | is not a period
          UTC           | Mon-                 | is not a period
          UTC           | 08:00-18:00 Mon      | write days and then times
          UTC           | Mon 8-12, Tue 8-13   | or a list
          UTC           | 0 8 * * 1-5          | is not a period
          Europe/Berlni | Mon                  | did you mean "Europe/Berlin"?
          new york      | Mon                  | did you mean "America/New_York"?
          EST           | Mon                  | write a region
          +25:00        | Mon                  | write a region
          """)
  void aMistakeGetsOneClearError(String zone, String typed, String error) throws Exception {
    assertThat(problems(file(zone, typed))).singleElement().asString().contains(error);
  }

  @Test
  void duringNeedsATimeZone() throws Exception {
    assertThat(problems(inRule("jdbc {}, limit = 1/s, during = Mon")))
        .singleElement()
        .asString()
        .startsWith("r.conf:2: during needs a time zone");
  }

  /** In 2024, Berlin's clocks went forward on Sunday 31 March and back on Sunday 27 October. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Mon-Fri 08:00-18:00      | 2024-03-29T07:59:59+01:00 | 0
          Mon-Fri 08:00-18:00      | 2024-03-29T08:00+01:00    | 600
          Mon-Fri 08:00-18:00      | 2024-03-29T18:00+01:00    | 0
          Mon-Fri 08:00-18:00      | 2024-03-30T12:00+01:00    | 0
          Mon-Fri 08:00-18:00      | 2024-04-01T08:00+02:00    | 600
          Fri 22:00-06:00          | 2024-03-29T05:00+01:00    | 0
          Fri 22:00-06:00          | 2024-03-30T05:00+01:00    | 60
          Sun 22:00-06:00 + Mon    | 2024-03-24T23:00+01:00    | 1500
          Sat 22:00-06:00          | 2024-03-30T22:00+01:00    | 420
          Sat 22:00-06:00          | 2024-10-26T22:00+02:00    | 540
          01:00-02:30              | 2024-03-31T01:00+01:00    | 60
          02:30-04:00              | 2024-03-31T03:00+02:00    | 60
          01:00-02:30              | 2024-10-27T02:45+02:00    | 0
          01:00-02:30              | 2024-10-27T02:15+01:00    | 15
          Mon-Sat + Sun 03:00-02:00 + Sun 00:00-02:00 | 2024-03-31T01:00+01:00 | 10080
          """)
  void aRuleStaysOnUntilTheClocksLeaveItsPeriods(String periods, OffsetDateTime at, int minutes)
      throws Exception {
    Hours hours = during(BERLIN, periods).policies().during;

    assertThat(Duration.ofNanos(hours.onFor(at.toInstant().toEpochMilli())))
        .isEqualTo(Duration.ofMinutes(minutes));
  }

  @ParameterizedTest
  @ValueSource(strings = {BERLIN, "America/Havana", "Australia/Lord_Howe", "UTC-3", "+05:45"})
  void aYearForwardsAndBackAgreesWithTheClocksOfTheZone(String zone) throws Exception {
    Hours hours = during(zone, "Sat,Sun 00:30-02:15").policies().during;
    int quarters = 366 * 96;
    for (int step = -quarters; step < quarters; step++) {
      Instant time = Instant.parse("2024-01-01T00:00:00Z").plusSeconds(900L * Math.abs(step));
      ZonedDateTime local = time.atZone(ZoneId.of(zone));
      int minute = local.getHour() * 60 + local.getMinute();

      assertThat(hours.onFor(time.toEpochMilli()) > 0)
          .as("%s", local)
          .isEqualTo(local.getDayOfWeek().getValue() > 5 && minute >= 30 && minute < 135);
    }
  }

  @Test
  void theWholeWeekIsAlways() throws Exception {
    assertThat(during(BERLIN, "weekdays + weekends").policies().during).isNull();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "limit = 5/month",
        "limit = 5/month, algorithm = token-bucket",
        "limit = 1/s, key = table, overrides { key = a, limit = 5/month }"
      })
  void onlyAFixedWindowCountsInMonths(String settings) throws Exception {
    assertThat(problems(inRule("jdbc {}, " + settings)))
        .singleElement()
        .asString()
        .endsWith("write algorithm = fixed-window to follow the calendar, or \"5/30d\"");
  }

  @Test
  void aFixedWindowIsSaidWithItsZone() throws Exception {
    String rule = "jdbc {}, algorithm = fixed-window, limit = [5 per Month, 9/3 months]";

    assertThat(read(inRule(rule) + "\ntime-zone = Asia/Tokyo").rules().get(0).describe())
        .contains("5/month and 9/3months (fixed-window, Asia/Tokyo)");
  }
}
