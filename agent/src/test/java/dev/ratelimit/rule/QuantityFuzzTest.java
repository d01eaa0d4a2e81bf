package dev.ratelimit.rule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.fuzz.FuzzTarget;
import dev.ratelimit.limit.Limit;
import dev.ratelimit.limit.Rate;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;

/** Takes the input as a rate, a duration, a period of the week, and a cost that a client sends. */
class QuantityFuzzTest extends FuzzTarget {
  private static final Pattern PLAIN_NUMBER = Pattern.compile("\\d{1,7}(\\.\\d{1,7})?([eE]-?\\d)?");

  @Override
  protected List<String> seeds() {
    return List.of(
        "200r/s",
        "1,000 per hour",
        "0.5/10s",
        "5000/3months",
        "1.5ms",
        "2 weeks",
        "2.5e3",
        "Mon-Fri 08:00-18:00",
        "weekends and wed, 10pm to 6am");
  }

  @Override
  protected void check(String text) {
    Rate rate = parsedOrNull(Quantities::rate, text);
    if (rate != null) {
      assertThat(rate.permits()).isBetween(0L, Rate.MAX_PERMITS);
      assertThat(rate.periodNanos()).isBetween(1L, Rate.MAX_PERIOD);
      assertThat(partsOf(Quantities.rate(Words.rate(rate)))).isEqualTo(partsOf(rate));
    }

    Long nanos = parsedOrNull(Quantities::duration, text);
    if (nanos != null) {
      assertThat(nanos).isBetween(0L, Rate.MAX_PERIOD);
      assertThat(Quantities.duration(Words.duration(nanos))).isBetween(nanos, nanos + nanos / 10);
    }

    WeeklyPeriod period = parsedOrNull(WeeklyPeriod::new, text);
    // Written out, a long list may exceed the length that a period can have.
    if (period != null && period.toString().length() <= 200) {
      assertThat(minutesOf(new WeeklyPeriod(period.toString()))).isEqualTo(minutesOf(period));
    }

    long cost = Cost.readFrom(List.of(SimpleKey.plain("n", call -> text))).of(new Call() {});
    assertThat(cost).isBetween(1L, Limit.MAX_COST);
    if (PLAIN_NUMBER.matcher(text).matches()) {
      long exact = new BigDecimal(text).setScale(0, RoundingMode.CEILING).longValueExact();
      assertThat(cost).isEqualTo(Math.max(1, Math.min(Limit.MAX_COST, exact)));
    }
  }

  private static List<Number> partsOf(Rate rate) {
    return List.of(rate.permits(), rate.periodNanos(), rate.months());
  }

  private static BitSet minutesOf(WeeklyPeriod period) {
    BitSet week = new BitSet();
    period.addTo(week);
    assertThat(week.isEmpty()).isFalse();
    return week;
  }
}
