package dev.ratelimit.limit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

/** The sliding window's short way to take must decide as its long way does. */
class TryTakeTest {
  @Test
  void decidesAsWaitForAndTakeDo() {
    Random random = new Random(7);
    for (int round = 0; round < 300; round++) {
      Rate rate = new Rate(1 + random.nextInt(40), 1000);
      int slots = random.nextInt(12);
      Limit limit = slots == 0 ? SlidingWindow.exact(rate) : new SlidingWindow(rate, slots);
      Meter shortWay = limit.newMeter();
      Meter longWay = limit.newMeter();
      long now = random.nextLong();
      for (int call = 0; call < 400; call++) {
        now += random.nextInt(1 + random.nextInt(200)) - 3;
        long cost = random.nextInt(10) == 0 ? 1 + random.nextInt(50) : 1;
        boolean free = longWay.waitFor(now, 0, cost) == 0;
        if (free) {
          longWay.take(now, cost, false);
        }

        assertThat(shortWay.tryTake(now, cost)).isEqualTo(free);
        assertThat(shortWay.waitFor(now, 0, 1)).isEqualTo(longWay.waitFor(now, 0, 1));
      }
    }
  }
}
