package dev.ratelimit.limit;

import static dev.ratelimit.limit.Timeline.MICROS;
import static dev.ratelimit.limit.Timeline.MILLIS;
import static dev.ratelimit.limit.Timeline.SECOND;
import static dev.ratelimit.limit.Timeline.perSecond;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WarmingBucketTest {
  private static final List<Long> COLD_WAITS =
      List.of(0L, 1_375 * MILLIS, 1_125 * MILLIS, 875 * MILLIS, 625 * MILLIS, 500 * MILLIS);

  private final Timeline line = new Timeline(new WarmingBucket(perSecond(2), 2, 4 * SECOND));

  @Test
  void gapsShrinkToTheFullRateUnderLoad() {
    assertThat(line.waitsOf(6)).isEqualTo(COLD_WAITS);
    assertThat(line.waitsOf(20)).containsOnly(500 * MILLIS);
  }

  @Test
  void coolsWhenIdle() {
    line.waitsOf(20);

    assertThat(line.after(4_500 * MILLIS).waitsOf(6)).isEqualTo(COLD_WAITS);
  }

  @Test
  void refundUndoesTheWarmingToo() {
    assertThat(line.take(2).refund(0, 2).waitsOf(6)).isEqualTo(COLD_WAITS);
  }

  @Test
  void largeCostLeavesADebtAtTheColdRate() {
    assertThat(line.take(10).waitFor(1)).isEqualTo(7 * SECOND);
  }

  @Test
  void savesForABurstOnlyOnceWarm() {
    Timeline slow = new Timeline(new WarmingBucket(perSecond(10), 10, 100 * SECOND));
    assertThat(slow.offer(20)).isOne();
    assertThat(slow.at(2 * SECOND).offer(20)).isOne();

    slow.waitsOf(1_000);

    assertThat(slow.after(2 * SECOND).offer(20)).isEqualTo(9);
  }

  @Test
  void noWarmUpIsAPlainBucket() {
    Timeline plain = new Timeline(new WarmingBucket(perSecond(2), 2, 0));

    assertThat(plain.waitsOf(4)).containsExactly(0L, 0L, 500 * MILLIS, 500 * MILLIS);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 7, 9})
  void refusedCallsWarmItToTheFullRate(int pollMillis) {
    Timeline polled = new Timeline(new WarmingBucket(perSecond(100), 100, 10 * SECOND));

    assertThat(polled.offerEvery(pollMillis * MILLIS, SECOND)).isBetween(33, 40);
    polled.offerEvery(pollMillis * MILLIS, 11 * SECOND);

    assertThat(polled.offerEvery(pollMillis * MILLIS, 21 * SECOND)).isBetween(998, 1_002);
  }

  @Test
  void oversleepDoesNotKeepItCold() {
    Timeline fast = new Timeline(new WarmingBucket(perSecond(10_000), 10_000, SECOND));
    while (fast.time() < 2 * SECOND) {
      fast.await(1, 200 * MICROS);
    }

    for (int i = 0; i < 10_000; i++) {
      fast.await(1, 200 * MICROS);
    }

    assertThat(fast.time()).isBetween(2_999 * MILLIS, 3_001 * MILLIS);
  }
}
