package dev.ratelimit.limit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.bucket4j.Bucket;
import io.github.bucket4j.TimeMeter;
import java.math.BigInteger;
import java.time.Duration;
import java.util.stream.LongStream;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.LongRange;

/** Every algorithm under random traffic. A smaller seed is no simpler, so nothing is shrunk. */
@PropertyDefaults(tries = 600, shrinking = ShrinkingMode.OFF)
class MeterPropertiesTest {
  private static final String SEED = "20260302";

  @Property(seed = SEED)
  void waitsAreThoseOfTheModel(@ForAll Algorithm algorithm, @ForAll long seed) {
    Traffic traffic = new Traffic(algorithm, seed);
    Timeline line = new Timeline(traffic.limit, traffic.origin);
    Model model = new Model(traffic.limit, traffic.origin);
    long mayBeLate =
        switch (algorithm) {
          case SLIDING_WINDOW -> traffic.period() / Algorithm.SLOTS;
          case WARMING_BUCKET -> 16 * traffic.period();
          default -> 0;
        };
    for (int i = 0; i < Traffic.CALLS; i++) {
      long cost = traffic.cost();
      long wait = line.after(traffic.pause()).waitFor(cost);
      long expected = model.waitFor(algorithm, line.time(), cost);
      assertThat(wait).isBetween(expected, expected + mayBeLate);
      if (wait == 0 || traffic.oneIn(2)) {
        line.after(wait).take(cost);
        model.takes.add(new Model.Take(line.time(), cost));
      }
    }
  }

  @Property(seed = SEED)
  void refundsInAnyOrderLetNoMoreThroughThanIfThoseCallsHadNeverCome(
      @ForAll Algorithm algorithm, @ForAll long seed) {
    Traffic traffic = new Traffic(algorithm, seed);
    Timeline line = new Timeline(traffic.limit, traffic.origin);
    Model model = new Model(traffic.limit, traffic.origin);
    long rounding = algorithm == Algorithm.LEAKY_BUCKET ? 1 : 0;
    for (int i = 0; i < Traffic.CALLS; i++) {
      long cost = traffic.cost();
      long wait = line.after(traffic.pause()).waitFor(cost);
      long least = model.waitFor(algorithm, line.time(), cost) - rounding;
      assertThat(wait).isGreaterThanOrEqualTo(least);
      line.after(wait).take(cost);
      model.takes.add(new Model.Take(line.time(), cost));
      while (traffic.oneIn(3) && !model.takes.isEmpty()) {
        int size = model.takes.size();
        Model.Take undone = model.takes.remove(size - 1 - traffic.below(Math.min(size, 6)));
        long before = line.waitFor(cost);
        assertThat(line.refund(undone.time(), undone.cost()).waitFor(cost))
            .isLessThanOrEqualTo(before);
      }
    }
  }

  @Property(seed = SEED)
  void refundAtOnceGivesEverythingBack(@ForAll Algorithm algorithm, @ForAll long seed) {
    Traffic traffic = new Traffic(algorithm, seed);
    Timeline line = traffic.usedMeter();
    long cost = traffic.cost();
    double usage = line.after(line.waitFor(cost)).usage();

    line.take(cost).refund(line.time(), cost);

    assertThat(line.waitFor(cost)).isZero();
    assertThat(line.usage()).isCloseTo(usage, within(1e-9));
  }

  @Property(seed = SEED)
  void estimateBehindOthersIsNeverTooLong(@ForAll Algorithm algorithm, @ForAll long seed) {
    Traffic traffic = new Traffic(algorithm, seed);
    Timeline line = traffic.usedMeter();
    long[] costs = LongStream.generate(traffic::cost).limit(1 + traffic.below(12)).toArray();
    long ahead = 0;
    boolean debtAhead = false;
    for (long cost : costs) {
      ahead += cost;
      debtAhead |= cost > traffic.limit.capacity();
    }
    long cost = traffic.cost();
    long estimate = line.time() + line.waitBehind(ahead, cost);

    for (long each : costs) {
      line.await(each, 0);
    }
    line.await(cost, 0);

    boolean sliding = traffic.limit instanceof SlidingWindow;
    long excess = sliding && debtAhead ? traffic.period() : 0;
    long rounding = algorithm == Algorithm.WARMING_BUCKET ? 1 : 0;
    assertThat(estimate).isLessThanOrEqualTo(line.time() + excess + rounding);
  }

  @Property(seed = SEED, maxDiscardRatio = 10)
  void estimateBehindCallsOfOnePermitIsExact(@ForAll Algorithm algorithm, @ForAll long seed) {
    Assume.that(algorithm != Algorithm.SLIDING_WINDOW);
    Traffic traffic = new Traffic(algorithm, seed);
    Timeline line = traffic.usedMeter();
    int ahead = traffic.below(100);
    long estimate = line.time() + line.waitBehind(ahead, 1);

    line.waitsOf(ahead + 1);

    // A token bucket that is full drops the rest of the nanosecond in which a call goes.
    long rounding = traffic.limit.algorithm().equals("token-bucket") ? ahead + 1 : 0;
    assertThat(estimate).isCloseTo(line.time(), within(rounding));
  }

  @Property(seed = SEED)
  void idleMeterDecidesAsANewOne(@ForAll Algorithm algorithm, @ForAll long seed) {
    Traffic traffic = new Traffic(algorithm, seed);
    Timeline old = traffic.usedMeter();
    old.at(old.idleFrom());
    Timeline fresh = new Timeline(traffic.limit, traffic.origin).at(old.time());

    assertThat(old.usage()).isZero();
    for (int i = 0; i < Traffic.CALLS; i++) {
      long cost = traffic.cost();
      long pause = traffic.pause();
      assertThat(old.await(cost, pause)).isEqualTo(fresh.await(cost, pause));
    }
  }

  @Property(seed = SEED)
  void usageFallsWithTimeAndIsOneWhileCallsWait(@ForAll Algorithm algorithm, @ForAll long seed) {
    Traffic traffic = new Traffic(algorithm, seed);
    Timeline line = traffic.usedMeter();
    double before = 1;
    for (int i = 0; i < 20; i++) {
      double usage = line.usage();
      assertThat(usage).isBetween(line.waitFor(1) > 0 ? 1.0 : 0.0, before);
      before = usage;
      line.after(traffic.pause());
    }
  }

  @Property(seed = SEED)
  void staleTimeGetsTheSameTurn(@ForAll Algorithm algorithm, @ForAll long seed) {
    Traffic traffic = new Traffic(algorithm, seed);
    Timeline line = traffic.usedMeter();
    long cost = traffic.cost();
    long wait = line.waitFor(cost);
    long stale = traffic.pause();

    assertThat(line.after(-stale).waitFor(cost)).isEqualTo(wait == 0 ? 0 : wait + stale);
  }

  @Property(seed = SEED)
  void leakyBucketCatchesUpAtMostFiveMilliseconds(@ForAll long seed) {
    Traffic traffic = new Traffic(Algorithm.LEAKY_BUCKET, seed);
    Timeline line = traffic.usedMeter();
    long start = line.time();
    double nanosEach = (double) traffic.period() / traffic.limit.capacity();
    double paidFor = 0;
    for (int i = 0; i < Traffic.CALLS; i++) {
      long cost = traffic.costThatFits();
      line.await(cost, traffic.oneIn(4) ? traffic.upTo(Timeline.SECOND) : 0);
      assertThat(paidFor).isLessThan(line.time() - start + 5.0 * Timeline.MILLIS + 2);
      paidFor += nanosEach * (double) cost;
    }
  }

  @Property(seed = SEED)
  void tokenBucketDecidesAsBucket4j(@ForAll long seed) {
    Traffic traffic = new Traffic(Algorithm.TOKEN_BUCKET, seed);
    long permits = traffic.limit.rate().permits();
    // Bucket4j refills at most one token a nanosecond, and approximates products above 63 bits.
    Assume.that(permits <= traffic.period() && 8.0 * permits * traffic.period() < 1e18);
    Timeline line = new Timeline(traffic.limit, traffic.origin);
    Duration period = Duration.ofNanos(traffic.period());
    Bucket oracle =
        Bucket.builder()
            .addLimit(it -> it.capacity(traffic.limit.capacity()).refillGreedy(permits, period))
            .withCustomTimePrecision(clockOf(line))
            .build();
    for (int i = 0; i < 3 * Traffic.CALLS; i++) {
      long cost = traffic.costThatFits();
      long wait = line.after(traffic.pause()).waitFor(cost);
      var probe = oracle.tryConsumeAndReturnRemaining(cost);
      assertThat(wait == 0).isEqualTo(probe.isConsumed());
      assertThat(wait).isCloseTo(probe.getNanosToWaitForRefill(), within(1L));
      if (wait == 0) {
        line.take(cost);
      }
    }
  }

  @Property(seed = SEED, tries = 5_000)
  void permitsBecomeTimeExactly(
      @ForAll @LongRange(min = 1, max = Rate.MAX_PERMITS) long permits,
      @ForAll @LongRange(min = 1, max = Rate.MAX_PERIOD) long period,
      @ForAll @LongRange(max = (1L << 60) + Limit.MAX_COST) long count) {
    Pace pace = new Pace(new Rate(permits, period));
    BigInteger[] exact =
        BigInteger.valueOf(count)
            .multiply(BigInteger.valueOf(period))
            .divideAndRemainder(BigInteger.valueOf(permits));

    assertThat(pace.nanos(count))
        .isEqualTo(exact[0].min(BigInteger.valueOf(Nanos.CEILING)).longValueExact());
    assertThat(pace.fraction(count)).isEqualTo(exact[1].longValueExact());
  }

  private static TimeMeter clockOf(Timeline line) {
    return new TimeMeter() {
      @Override
      public long currentTimeNanos() {
        return line.time();
      }

      @Override
      public boolean isWallClockBased() {
        return false;
      }
    };
  }
}
