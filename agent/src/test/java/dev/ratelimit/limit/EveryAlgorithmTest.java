package dev.ratelimit.limit;

import static dev.ratelimit.limit.Timeline.DAY;
import static dev.ratelimit.limit.Timeline.MILLIS;
import static dev.ratelimit.limit.Timeline.MINUTE;
import static dev.ratelimit.limit.Timeline.SECOND;
import static dev.ratelimit.limit.Timeline.perSecond;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class EveryAlgorithmTest {
  @ParameterizedTest
  @EnumSource
  void limitOfNoPermitsHasNoCapacity(Algorithm algorithm) {
    Limit limit = algorithm.of(perSecond(0), 5);

    assertThat(limit.capacity()).isZero();
    assertThat(limit.largestBurst()).isZero();
  }

  @ParameterizedTest
  @EnumSource
  void newMeterIsIdle(Algorithm algorithm) {
    Meter meter = algorithm.of(perSecond(5)).newMeter();

    assertThat(meter.idleFrom()).isEqualTo(Long.MIN_VALUE);
    assertThat(meter.usage(Timeline.ORIGIN)).isZero();
  }

  @ParameterizedTest
  @EnumSource
  void billionPerSecondIdleForAYearHasOneRefill(Algorithm algorithm) {
    Timeline line = new Timeline(algorithm.of(perSecond(1_000_000_000))).take(1_000_000_000);

    line.at(365 * DAY).take(1_000_000_000);

    assertThat(line.waitFor(1_000_000_000)).isBetween(SECOND, 3 * SECOND);
  }

  @ParameterizedTest
  @EnumSource(names = "WARMING_BUCKET", mode = EnumSource.Mode.EXCLUDE)
  void onePerDayHoldsWhereverTheClockStarts(Algorithm algorithm) {
    long lastMidnight = Long.MAX_VALUE / DAY * DAY;
    for (long origin : new long[] {-lastMidnight, -DAY, 0, lastMidnight - 2 * DAY}) {
      Timeline line = new Timeline(algorithm.of(new Rate(1, DAY)), origin);

      assertThat(line.waitsOf(3)).containsExactly(0L, DAY, DAY);
      assertThat(line.waitFor(1)).isEqualTo(DAY);
      assertThat(line.idleFrom()).isGreaterThan(line.time());
    }
  }

  @ParameterizedTest
  @CsvSource({"TOKEN_BUCKET, 7", "LEAKY_BUCKET, 1", "SLIDING_LOG, 7", "FIXED_WINDOW, 7"})
  void sevenPerMinuteDropsNoRemainderInAMonth(Algorithm algorithm, int atOnce) {
    Timeline line = new Timeline(algorithm.of(new Rate(7, MINUTE)));

    for (int i = 0; i < atOnce + 7 * 60 * 24 * 30; i++) {
      line.await(1, 0);
    }

    assertThat(line.time()).isEqualTo(30 * DAY);
  }

  @ParameterizedTest
  @EnumSource
  void olderTimestampRewindsNothing(Algorithm algorithm) {
    Timeline line = new Timeline(algorithm.of(perSecond(4)));
    int atOnce = new Timeline(algorithm.of(perSecond(4))).offer(10);

    int passed = line.at(10 * SECOND).offer(1) + line.at(5 * SECOND).offer(10);

    assertThat(passed).isEqualTo(atOnce);
    assertThat(line.at(10 * SECOND).offer(10)).isZero();
  }

  @ParameterizedTest
  @EnumSource(names = "WARMING_BUCKET", mode = EnumSource.Mode.EXCLUDE)
  void batchOf5000At200PerSecondGoesWholeAndIsWaitedOff(Algorithm algorithm) {
    Timeline line = new Timeline(algorithm.of(perSecond(200))).take(5_000);

    assertThat(line.waitFor(5_000)).isEqualTo(25 * SECOND);
    assertThat(line.waitFor(1))
        .isEqualTo(algorithm == Algorithm.TOKEN_BUCKET ? 24_005 * MILLIS : 25 * SECOND);
    assertThat(line.at(24 * SECOND).usage()).isOne();
  }

  @ParameterizedTest
  @EnumSource
  void costAboveTheLimitWaitsUntilNothingIsInUse(Algorithm algorithm) {
    Timeline line = new Timeline(algorithm.of(perSecond(200))).take(1);

    long wait = line.waitFor(5_000);

    assertThat(line.at(wait - 1).usage()).isPositive();
    assertThat(line.at(wait).usage()).isZero();
  }

  @ParameterizedTest
  @EnumSource
  void waitsSaturateAtACentury(Algorithm algorithm) {
    for (long period : new long[] {SECOND, Rate.MAX_PERIOD}) {
      Timeline line = new Timeline(algorithm.of(new Rate(3, period)));
      assertThat(line.waitBehind(Long.MAX_VALUE, 1)).isEqualTo(Meter.LONGEST_WAIT);

      line.take(Limit.MAX_COST);

      assertThat(line.waitFor(1)).isEqualTo(Meter.LONGEST_WAIT);
      assertThat(line.idleFrom()).isGreaterThanOrEqualTo(Meter.LONGEST_WAIT);
      assertThat(line.at(-DAY).waitBehind(Long.MAX_VALUE, Limit.MAX_COST))
          .isEqualTo(Meter.LONGEST_WAIT);
    }
  }

  @ParameterizedTest
  @EnumSource
  void retrySucceedsAfterTheWaitAndNoSooner(Algorithm algorithm) {
    Timeline line = new Timeline(algorithm.of(new Rate(1, 2 * SECOND))).take(1);

    long wait = line.at(800 * MILLIS).waitFor(1);

    assertThat(line.after(wait - 1).offer(1)).isZero();
    assertThat(line.after(1).offer(1)).isOne();
  }

  @ParameterizedTest
  @EnumSource(names = "WARMING_BUCKET", mode = EnumSource.Mode.EXCLUDE)
  void docsCompareTheAlgorithmsTruthfully(Algorithm algorithm) throws IOException {
    Limit limit = algorithm.of(perSecond(100));
    Timeline line = new Timeline(limit);
    List<Object> cells = new ArrayList<>(List.of("`" + limit.algorithm() + "`"));
    for (long millis : new long[] {900, 1_100, 2_000}) {
      cells.add(line.at(millis * MILLIS).offer(100));
    }

    assertThat(Files.readAllLines(Path.of("../docs/algorithms.md")))
        .contains(
            cells.stream().map(String::valueOf).collect(Collectors.joining(" | ", "| ", " |")));
  }
}
