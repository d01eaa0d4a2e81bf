package dev.ratelimit.gate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Calls that go without the clock are held to the same promises as any other. */
class TabTest extends TabFixture {
  @ParameterizedTest
  @CsvSource({"1, 100, 0", "2, 10, 0", "3, 1, 0", "4, 100, 900", "5, 100, 2000000", "6, 7, 50000"})
  void aWindowPassesNoMoreThanItsLimitAndGivesPermitsBackAtMostASlotLate(
      long seed, int slots, int mostLateMicros) {
    Random random = new Random(seed);
    lateness = () -> random.nextInt(1 + mostLateMicros) * MICRO;
    load("limit = " + LIMIT + "/s, slots = " + slots);
    // An alarm may be a millisecond late for nothing.
    long late = SECOND / slots + Math.max(0, mostLateMicros * MICRO - MILLI);

    drive(
        random,
        went -> {
          long age = admitted < LIMIT ? Long.MAX_VALUE : now - admittedAt[admitted - LIMIT];
          return went ? age >= SECOND : age < SECOND + late;
        });
  }

  @ParameterizedTest
  @CsvSource({"1, 0", "2, 900", "3, 2000000"})
  void aBucketPassesNoMoreThanItHoldsAndLacksAtMostOneTab(long seed, int mostLateMicros) {
    Random random = new Random(seed);
    lateness = () -> random.nextInt(1 + mostLateMicros) * MICRO;
    load("limit = " + LIMIT + "/s, algorithm = token-bucket");
    long each = SECOND / LIMIT;
    long[] fullAt = {now};

    drive(
        random,
        went -> {
          long left = LIMIT - (Math.max(0, fullAt[0] - now) + each - 1) / each;
          if (went) {
            fullAt[0] = Math.max(fullAt[0], now) + each;
          }
          return went ? left >= 1 : left <= Tab.SIZE;
        });
  }

  @Test
  void aTabIsChargedWithinItsSlotThoughCallsStop() {
    load("limit = " + LIMIT + "/s");
    openTab();
    long stopped = now;

    advance(SECOND / 2);
    int rest = passing(LIMIT);
    advance(stopped + SECOND + SECOND / 100 - now);

    assertThat(admitted).isEqualTo(LIMIT);
    assertThat(passing(LIMIT)).isEqualTo(LIMIT - rest);
  }

  @Test
  void everyLimitAndTheCostCount() {
    load("limit = [1000000/s, 300000/h], cost = 3");

    assertThat(passing(120_000)).isEqualTo(100_000);
    assertThat(onTab).isPositive();
  }

  @Test
  void theCountsIncludeAnOpenTab() {
    load("limit = 1000000/s");
    openTab();

    assertThat(limiter().tally().admitted()).isEqualTo(admitted);
  }

  @Test
  void aLoweredLimitHoldsAtOnceAndInheritsTheTab() {
    load("limit = 1000000/h");
    openTab();

    load("limit = " + (admitted + 5) + "/h");

    assertThat(passing(100)).isEqualTo(5);
  }

  @Test
  void aResetForgivesTheTabToo() {
    load("limit = " + LIMIT + "/h");
    openTab();

    limiter().reset(key -> true);

    assertThat(passing(LIMIT + 1)).isEqualTo(LIMIT);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "limit = 25000/s",
        "limit = 1000000/s, algorithm = sliding-log",
        "limit = 1000000/s, slots = 1000",
        "limit = 1000000/s, algorithm = fixed-window",
        "limit = 1000000/s, concurrency = 5",
        "limit = 1000000/s, dry-run = true"
      })
  void noTabIsOpenedWhereItCouldBeNoticed(String settings) {
    load(settings);
    passing(5_000);

    assertThat(onTab).isZero();
  }

  @Test
  void aCallIsChargedOnceThoughOpeningATabFails() {
    load("limit = " + LIMIT + "/h");
    call(false);
    for (int i = 0; i < 4 * Tab.SIZE; i++) {
      failingRead = clockReads + 2;
      call(true);
    }
    failingRead = 0;
    assertThat(onTab).isZero();

    passing(LIMIT);

    assertThat(admitted).isEqualTo(LIMIT);
  }

  private interface Promise {
    boolean allows(boolean went);
  }

  /** Bursts, trickles and pauses, with now and then a call that takes the full way. */
  private void drive(Random random, Promise promise) {
    int refused = 0;
    for (int calls = 0; calls < CALLS; ) {
      long gap = random.nextInt(8) == 0 ? 30 * MICRO : random.nextInt(1_500);
      int run = random.nextInt(random.nextInt(12) == 0 ? 2 * LIMIT : 3_000);
      for (int i = 0; i < run && calls < CALLS; i++, calls++) {
        advance(gap);
        boolean went = goes(random.nextInt(2_000) > 0);
        if (!promise.allows(went)) {
          throw new AssertionError("call " + calls + (went ? " went" : " was refused"));
        }
        refused += went ? 0 : 1;
        note(went);
      }
      advance(random.nextLong(random.nextInt(5) == 0 ? 2 * SECOND : 20 * MILLI));
    }
    assertThat(onTab).isGreaterThan(CALLS / 50);
    assertThat(refused).isPositive();
    assertThat(limiter().tally().admitted()).isEqualTo(admitted);
  }
}
