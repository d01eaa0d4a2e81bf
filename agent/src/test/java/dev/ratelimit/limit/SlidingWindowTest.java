package dev.ratelimit.limit;

import static dev.ratelimit.limit.Timeline.MICROS;
import static dev.ratelimit.limit.Timeline.MILLIS;
import static dev.ratelimit.limit.Timeline.SECOND;
import static dev.ratelimit.limit.Timeline.perSecond;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SlidingWindowTest {
  @Test
  void neverPassesMoreThan200InAnySecondWithTenSlots() {
    Timeline line = new Timeline(new SlidingWindow(perSecond(200), 10));
    List<Long> passed = new ArrayList<>();
    while (line.time() < 22 * SECOND) {
      if (line.offer(1) == 1) {
        passed.add(line.time());
      }
      line.after(700 * MICROS);
    }

    assertThat(passed).hasSizeGreaterThanOrEqualTo(4_000);
    for (int i = 200; i < passed.size(); i++) {
      assertThat(passed.get(i) - passed.get(i - 200)).isGreaterThanOrEqualTo(SECOND);
    }
  }

  @Test
  void takesInOneSlotComeBackWithTheLastOfThem() {
    Timeline line = new Timeline(new SlidingWindow(perSecond(3), 10)).take(1);
    line.at(100 * MILLIS).take(1).at(101 * MILLIS).take(1);

    assertThat(line.at(1_099 * MILLIS).offer(3)).isZero();
    assertThat(line.at(1_100 * MILLIS).offer(3)).isEqualTo(2);
    assertThat(line.at(1_101 * MILLIS).offer(3)).isOne();
  }

  @Test
  void logGivesEachPermitBackAfterExactlyOnePeriod() {
    Timeline line = new Timeline(SlidingWindow.exact(perSecond(2))).take(1).at(1).take(1);

    assertThat(line.waitsOf(3)).containsExactly(SECOND - 1, 1L, SECOND - 1);
  }

  @Test
  void refundFromTheMiddleLeavesTheOthersTheirTimes() {
    Timeline line = new Timeline(SlidingWindow.exact(perSecond(3)));
    line.take(1).at(10).take(1).at(20).take(1).refund(10, 1);

    assertThat(line.at(30).waitsOf(4)).containsExactly(0L, SECOND - 30, 20L, 10L);
  }

  @Test
  void refundOfAnExpiredTakeFreesNothing() {
    Timeline line = new Timeline(SlidingWindow.exact(perSecond(1))).take(1);

    assertThat(line.at(SECOND).take(1).refund(0, 1).offer(1)).isZero();
  }

  @Test
  void logThatIsFullSharesItsNewestEntry() {
    Timeline line = new Timeline(new SlidingWindow(perSecond(3), "sliding-log", 0, 2, 2));
    line.take(1).at(10).take(1).at(20).take(1);

    assertThat(line.at(SECOND + 10).offer(3)).isOne();
    assertThat(line.at(SECOND + 20).offer(3)).isEqualTo(2);
  }

  @Test
  void memoryIsBoundedBySlotsOrPermits() {
    assertThat(new SlidingWindow(perSecond(5), 100).mostBytesPerKey()).isEqualTo(168);
    assertThat(new SlidingWindow(perSecond(1_000_000), 100).mostBytesPerKey()).isEqualTo(2_152);
    assertThat(SlidingWindow.exact(perSecond(1_000)).mostBytesPerKey()).isEqualTo(16_488);
  }

  @Test
  void ringKeepsItsEntriesAsItGrowsAndShrinks() {
    Ring ring = new Ring();
    for (int time = 0; time < 1_000; time++) {
      ring.append(time, 2);
      ring.dropBefore(time / 3);
    }

    ring.dropBefore(997);

    assertThat(ring.permits()).isEqualTo(6);
    assertThat(ring.time(ring.indexOfPermit(3))).isEqualTo(998);
  }
}
