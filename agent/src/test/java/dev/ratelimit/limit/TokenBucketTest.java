package dev.ratelimit.limit;

import static dev.ratelimit.limit.Timeline.DAY;
import static dev.ratelimit.limit.Timeline.HOUR;
import static dev.ratelimit.limit.Timeline.MILLIS;
import static dev.ratelimit.limit.Timeline.SECOND;
import static dev.ratelimit.limit.Timeline.perSecond;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TokenBucketTest {
  @Test
  void startsFullRefillsAtTheRateAndSavesOnlyItsBurst() {
    Timeline line = new Timeline(new TokenBucket(perSecond(10), 3));

    assertThat(line.offer(4)).isEqualTo(3);
    assertThat(line.at(100 * MILLIS).offer(4)).isOne();
    assertThat(line.at(HOUR).offer(4)).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource({"3, 1, 250", "7, 60, 1000"})
  void pollingForAMonthGetsTheExactTotal(int permits, int seconds, int pollMillis) {
    Timeline line = new Timeline(new TokenBucket(new Rate(permits, seconds * SECOND), permits));

    int passed = line.offerEvery(pollMillis * MILLIS, 30 * DAY) + line.offer(permits);

    assertThat(passed).isEqualTo(permits + permits * (30 * 86_400 / seconds));
  }

  @Test
  void refillsSeveralPermitsInANanosecond() {
    Timeline line = new Timeline(new TokenBucket(perSecond(2_500_000_000L), 10)).take(10);

    assertThat(line.at(1).offer(10)).isEqualTo(2);
    assertThat(line.at(2).offer(10)).isEqualTo(3);
  }

  @Test
  void refundAfterALaterTakeGivesBackOnlyWhatHasNotRefilled() {
    Timeline line = new Timeline(new TokenBucket(perSecond(10), 10)).take(5);

    line.at(200 * MILLIS).take(7).refund(0, 5);

    assertThat(line.offer(10)).isEqualTo(3);
  }

  @Test
  void usageIsTheShareOfTheBurstThatIsMissing() {
    Timeline line = new Timeline(new TokenBucket(perSecond(10), 4)).take(3);

    assertThat(line.usage()).isEqualTo(0.75);
    assertThat(line.at(200 * MILLIS).usage()).isEqualTo(0.25);
    assertThat(line.idleFrom()).isEqualTo(300 * MILLIS);
  }

  @Test
  void burstMayTakeACenturyToRefillAndNoLonger() {
    Rate daily = new Rate(1, DAY);

    assertThat(new Timeline(new TokenBucket(daily, 36_500)).offer(40_000)).isEqualTo(36_500);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new TokenBucket(daily, 36_501))
        .withMessage("burst can be at most 36500 at this rate");
  }
}
