package dev.ratelimit.rule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.ratelimit.limit.Rate;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuantitiesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          200/s            | 200/s
          100/m            | 100/min
          100 / sec        | 100/s
          1,000/h          | 1000/h
          1_000_000/DAY    | 1000000/day
          0.5/s            | 1/2s
          5.0/s            | 5/s
          10r/s            | 10/s
          10 requests per 5 Minutes | 10/5min
          1000 per hour    | 1000/h
          100/10s          | 100/10s
          3/1.5s           | 3/1500ms
          1/week           | 1/7d
          0/s              | 0/s
          """)
  void aLimitHasItsObviousMeaning(String text, String meaning) {
    assertThat(Words.rate(Quantities.rate(text))).isEqualTo(meaning);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          100                   | needs a period, as in "100/s"
          2.5/s                 | "5/2s" has that rate
          1.000/h               | could be thousands or a fraction
          0,5/s                 | "0,5" is not a number
          -5/s                  | write N/period
          10k/s                 | write N/period
          10/s, 100/min         | or a list
          5/0s                  | must be longer than 0
          5/year                | count in days
          0.5/month             | not a whole number
          5/1.5months           | from 1 to 120
          5/mn                  | unknown unit "mn"; use one of
          5/9999d               | is longer than 3660d
          99999999999999999999/s | has more than
          0.00000000000000000001/s | not a whole number
          """)
  void anUnclearLimitIsRefusedWithTheCause(String text, String cause) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Quantities.rate(text))
        .withMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource({
    "0, 0s",
    "1, 1ns",
    "250000000, 250ms",
    "1200000000, 1.2s",
    "1200000001, 1.3s",
    "1999999999, 2s",
    "100000000000, 100s",
    "60000000000, 1min",
    "150000000000, 2.5min",
    "5400000000000, 90min",
    "9223372036854775807, forever"
  })
  void writesDurationsRoundedUp(long nanos, String text) {
    assertThat(Words.duration(nanos)).isEqualTo(text);
  }

  @Property(seed = "1")
  void aWrittenRateReadsBackExactly(
      @ForAll @LongRange(max = Rate.MAX_PERMITS) long permits,
      @ForAll @LongRange(min = 1, max = Rate.MAX_PERIOD) long period) {
    Rate rate = Quantities.rate(Words.rate(new Rate(permits, period)));

    assertThat(rate.permits()).isEqualTo(permits);
    assertThat(rate.periodNanos()).isEqualTo(period);
  }

  @Property(seed = "2")
  void aWrittenDurationIsNeverTooShort(@ForAll @LongRange(max = Rate.MAX_PERIOD) long nanos) {
    assertThat(Quantities.duration(Words.duration(nanos))).isBetween(nanos, nanos + nanos / 10);
  }
}
