package dev.ratelimit.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ratelimit.gate.Answer;
import dev.ratelimit.gate.Query;
import dev.ratelimit.limit.Algorithm;
import dev.ratelimit.limit.Limit;
import dev.ratelimit.limit.Meter;
import dev.ratelimit.limit.Rate;
import dev.ratelimit.limit.Traffic;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Puts the random limits and traffic of the algorithms' property tests to a Java meter and to Lua,
 * on whole microseconds. They must agree on every call, and on every wait to the microsecond.
 */
class SameDecisionsTest {
  @RegisterExtension static final Lua LUA = new Lua();

  private static final int SEEDS = 150;
  private static final long MICRO = 1000;
  private static final long ORIGIN = 1_700_000_000_123_456_000L;

  @ParameterizedTest
  @EnumSource
  void luaDecidesAsJavaDoes(Algorithm algorithm) {
    int refused = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
      refused += new Run(algorithm, seed).refusals();
    }
    assertThat(refused).isBetween(SEEDS, SEEDS * (Traffic.CALLS - 1));
  }

  private static long roundedUp(long nanos) {
    return (nanos + MICRO - 1) / MICRO * MICRO;
  }

  private static final class Run {
    private final Traffic traffic;
    private final Limit limit;
    private final Meter meter;
    private final String key;
    private final List<Query> taken = new ArrayList<>();
    private long now = ORIGIN;

    /** Java keeps oversleep in nanoseconds, and a ramp's floating point depends on its unit. */
    private final long tolerance;

    Run(Algorithm algorithm, int seed) {
      traffic = new Traffic(algorithm, seed);
      Rate rate = new Rate(traffic.limit.rate().permits(), roundedUp(traffic.period()));
      limit = algorithm.of(rate, traffic.limit.capacity());
      meter = limit.newMeter();
      key = algorithm + " " + seed;
      boolean rounds = algorithm == Algorithm.LEAKY_BUCKET || algorithm == Algorithm.WARMING_BUCKET;
      tolerance = rounds ? 2 * MICRO : 0;
    }

    int refusals() {
      int refusals = 0;
      for (int call = 0; call < Traffic.CALLS; call++) {
        now += traffic.pause() / MICRO * MICRO;
        long cost = Math.min(traffic.cost(), Limit.MAX_COST);
        long wait = attempt(cost, false);
        refusals += wait > 0 ? 1 : 0;
        if (wait > 0 && wait < 10 * limit.rate().periodNanos() && traffic.oneIn(2)) {
          now += wait + tolerance + (traffic.oneIn(2) ? 0 : roundedUp(traffic.upTo(10_000_000)));
          assertThat(attempt(cost, true)).as("%s after waiting", key).isZero();
        }
        if (!taken.isEmpty() && traffic.oneIn(5)) {
          Query query = taken.remove(taken.size() - 1 - traffic.below(Math.min(4, taken.size())));
          meter.refund(query.answer.at * MICRO, query.amount);
          LUA.run(now, query.refund(query.answer.at, query.amount));
        }
      }
      return refusals;
    }

    private long attempt(long cost, boolean waited) {
      Query query = LUA.take(key, cost, limit);
      query.waited = waited;
      Answer answer = LUA.run(now, query);
      assertThat(answer.wait)
          .as("%s, cost %d at %d", key, cost, now - ORIGIN)
          .isCloseTo(roundedUp(meter.waitFor(now, 0, cost)), within(tolerance));
      assertThat(answer.granted).isEqualTo(answer.wait == 0 ? cost : 0);
      if (answer.wait == 0) {
        meter.take(now, cost, waited);
        taken.add(query);
        double kept = Double.parseDouble(Reply.text(LUA.call("HGET", LUA.record(key), "keep")));
        assertThat(now + ((long) kept) * MICRO + 5 * tolerance)
            .as("%s is kept", key)
            .isGreaterThanOrEqualTo(meter.idleFrom());
      } else {
        meter.refused(now);
      }
      return answer.wait;
    }
  }
}
