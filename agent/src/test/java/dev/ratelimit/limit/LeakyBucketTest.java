package dev.ratelimit.limit;

import static dev.ratelimit.limit.Timeline.HOUR;
import static dev.ratelimit.limit.Timeline.MICROS;
import static dev.ratelimit.limit.Timeline.MILLIS;
import static dev.ratelimit.limit.Timeline.SECOND;
import static dev.ratelimit.limit.Timeline.perSecond;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LeakyBucketTest {
  @Test
  void sevenCallsAtOnceLeaveASecondApart() {
    Timeline line = new Timeline(new LeakyBucket(perSecond(1))).take(1);

    for (int ahead = 0; ahead < 6; ahead++) {
      assertThat(line.waitBehind(ahead, 1)).isEqualTo((ahead + 1) * SECOND);
    }
    assertThat(line.waitsOf(6)).containsOnly(SECOND);
  }

  @ParameterizedTest
  @CsvSource({"100, 1000, 0", "1500, 60, 1", "10000, 60, 1", "10000, 1000, 50", "1000000, 60, 0"})
  void threadThatOversleepsGetsTheWholeRate(int rate, int oversleepMicros, int workMicros) {
    Timeline line = new Timeline(new LeakyBucket(perSecond(rate)));

    for (int i = 0; i < rate; i++) {
      line.await(1, oversleepMicros * MICROS);
      line.after(workMicros * MICROS);
    }
    line.await(1, 0);

    assertThat(line.time()).isBetween(SECOND, SECOND + (oversleepMicros + workMicros) * MICROS);
  }

  @Test
  void makesUpAtMostFiveMillisecondsOfOversleep() {
    Limit limit = new LeakyBucket(perSecond(1_000));
    Timeline line = new Timeline(limit).take(1);

    line.await(1, SECOND);

    assertThat(line.offer(100)).isEqualTo(5);
    assertThat(limit.largestBurst()).isEqualTo(6);
  }

  @Test
  void idlenessEarnsNothing() {
    Timeline line = new Timeline(new LeakyBucket(perSecond(1_000))).take(1);

    assertThat(line.at(4 * MILLIS).offer(100)).isOne();
    assertThat(line.at(HOUR).offer(100)).isOne();
  }

  @ParameterizedTest
  @CsvSource({"1, 6", "3, 4", "6, 1", "1000, 1"})
  void oversleepCreditExpiresWithIdleness(int idleMillis, int passing) {
    Timeline line = new Timeline(new LeakyBucket(perSecond(1_000))).take(1);
    line.await(1, 5 * MILLIS);

    assertThat(line.after(idleMillis * MILLIS).offer(100)).isEqualTo(passing);
  }

  @Test
  void refundOfAnEarlierCallDoesNotCloseTheGapAfterALaterOne() {
    Timeline line = new Timeline(new LeakyBucket(perSecond(1))).take(1);

    line.at(SECOND).take(1).refund(0, 1);

    assertThat(line.waitFor(1)).isEqualTo(SECOND);
  }
}
