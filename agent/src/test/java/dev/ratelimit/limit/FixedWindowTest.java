package dev.ratelimit.limit;

import static dev.ratelimit.limit.Timeline.DAY;
import static dev.ratelimit.limit.Timeline.HOUR;
import static dev.ratelimit.limit.Timeline.MILLIS;
import static dev.ratelimit.limit.Timeline.SECOND;
import static dev.ratelimit.limit.Timeline.perSecond;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FixedWindowTest {
  @Test
  void passesTwiceTheLimitAcrossAnEdge() {
    Limit limit = new FixedWindow(perSecond(100));
    Timeline line = new Timeline(limit);

    assertThat(line.at(900 * MILLIS).offer(101)).isEqualTo(100);
    assertThat(line.at(1_100 * MILLIS).offer(101)).isEqualTo(100);
    assertThat(limit.largestBurst()).isEqualTo(200);
  }

  @ParameterizedTest
  @CsvSource({"1, 1", "24, 15", "168, 111"})
  void windowsFollowTheCalendar(int periodHours, int hoursLeft) {
    Timeline line = new Timeline(new FixedWindow(new Rate(1, periodHours * HOUR)));
    long wednesdayAtNine = 2 * DAY + 9 * HOUR;

    assertThat(line.at(wednesdayAtNine).take(1).waitFor(1)).isEqualTo(hoursLeft * HOUR);
  }

  @Test
  void debtFillsTheWindowsThatFollow() {
    Timeline line = new Timeline(new FixedWindow(perSecond(100))).take(230);

    assertThat(line.at(SECOND).offer(100)).isZero();
    assertThat(line.at(2 * SECOND).offer(100)).isEqualTo(70);
  }

  @Test
  void refundCountsOnlyInItsOwnWindow() {
    Timeline line = new Timeline(new FixedWindow(perSecond(2))).take(2);

    assertThat(line.at(SECOND).take(2).refund(0, 2).offer(2)).isZero();
    assertThat(line.refund(SECOND, 2).offer(3)).isEqualTo(2);
  }
}
