package dev.ratelimit.limit;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** The algorithms done the slow and obvious way: from a list of all takes, in unbounded numbers. */
final class Model {
  record Take(long time, long cost) {}

  final List<Take> takes = new ArrayList<>();
  private final long capacity;
  private final BigInteger permits;
  private final BigInteger period;
  private final long origin;

  Model(Limit limit, long origin) {
    this.capacity = limit.capacity();
    this.permits = big(limit.rate().permits());
    this.period = big(limit.rate().periodNanos());
    this.origin = origin;
  }

  /** For a sliding window and a warming bucket, this is the least that the wait may be. */
  long waitFor(Algorithm algorithm, long now, long cost) {
    long needed = Math.min(cost, capacity);
    return switch (algorithm) {
      case SLIDING_WINDOW, SLIDING_LOG -> logWait(now, needed);
      case FIXED_WINDOW -> fixedWait(now, needed);
      case TOKEN_BUCKET, WARMING_BUCKET -> tokenWait(now, needed);
      case LEAKY_BUCKET -> leakyWait(now);
    };
  }

  private long logWait(long now, long needed) {
    long room = capacity - needed;
    for (int i = takes.size() - 1; i >= 0; i--) {
      Take take = takes.get(i);
      room -= take.cost();
      if (room < 0) {
        long heldFor = nanosToEarn(big(Math.max(take.cost(), capacity)).multiply(period));
        return Math.max(0, take.time() + heldFor - now);
      }
    }
    return 0;
  }

  private long fixedWait(long now, long needed) {
    long until = now;
    while (usedInWindowOf(until) + needed > capacity) {
      until = windowStart(until) + period.longValueExact();
    }
    return until - now;
  }

  /** Each window pays off N, and passes the rest on. */
  private long usedInWindowOf(long time) {
    BigInteger used = ZERO;
    long window = windowStart(0);
    for (Take take : andThen(time)) {
      BigInteger passed = big(windowStart(take.time()) - window).divide(period);
      used = used.subtract(passed.multiply(permits)).max(ZERO).add(big(take.cost()));
      window = windowStart(take.time());
    }
    return used.longValueExact();
  }

  private long windowStart(long time) {
    BigInteger sinceMonday = big(origin).add(big(time)).subtract(big(4 * Timeline.DAY));
    return time - sinceMonday.mod(period).longValueExact();
  }

  /** Counts tokens in Tths, so that a nanosecond refills N of them. */
  private long tokenWait(long now, long needed) {
    BigInteger full = big(capacity).multiply(period);
    BigInteger tokens = full;
    long refilledAt = 0;
    for (Take take : andThen(now)) {
      tokens = tokens.add(big(take.time() - refilledAt).multiply(permits)).min(full);
      tokens = tokens.subtract(big(take.cost()).multiply(period));
      refilledAt = take.time();
    }
    return nanosToEarn(big(needed).multiply(period).subtract(tokens));
  }

  /** Counts time in Nths. A call on the first nanosecond of its turn keeps to the schedule. */
  private long leakyWait(long now) {
    BigInteger next = ZERO;
    for (Take take : takes) {
      if (take.time() > nanosToEarn(next)) {
        next = big(take.time()).multiply(permits);
      }
      next = next.add(big(take.cost()).multiply(period));
    }
    return Math.max(0, nanosToEarn(next) - now);
  }

  private List<Take> andThen(long time) {
    List<Take> all = new ArrayList<>(takes);
    all.add(new Take(time, 0));
    return all;
  }

  private long nanosToEarn(BigInteger scaled) {
    return scaled.max(ZERO).add(permits).subtract(ONE).divide(permits).longValueExact();
  }

  private static BigInteger big(long value) {
    return BigInteger.valueOf(value);
  }
}
