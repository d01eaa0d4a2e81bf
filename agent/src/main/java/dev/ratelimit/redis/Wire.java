package dev.ratelimit.redis;

import dev.ratelimit.gate.Answer;
import dev.ratelimit.gate.Query;
import dev.ratelimit.gate.Query.Action;
import dev.ratelimit.limit.FixedWindow;
import dev.ratelimit.limit.LeakyBucket;
import dev.ratelimit.limit.Limit;
import dev.ratelimit.limit.Meter;
import dev.ratelimit.limit.Rate;
import dev.ratelimit.limit.SlidingWindow;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Writes queries and reads answers as decide.lua has them: packed doubles, in microseconds. */
final class Wire {
  private static final int MICRO = 1000;
  private static final int QUERY_BYTES = 4 + 4 * Double.BYTES;
  private static final int LIMIT_BYTES = 1 + 8 * Double.BYTES;

  // The algorithms, as pace.lua numbers them.
  private static final byte WINDOW = 1;
  private static final byte FIXED = 2;
  private static final byte TOKENS = 3;
  private static final byte LEAKY = 4;
  private static final byte WARMING = 5;

  private Wire() {}

  /**
   * Returns a query's argument.
   *
   * @param serverTime about what the server's clock says, in nanoseconds since 1970
   */
  static byte[] write(Query query, boolean endsCall, long serverTime) {
    ByteBuffer out = ByteBuffer.allocate(QUERY_BYTES + LIMIT_BYTES * query.limits.size());
    out.put(flag(endsCall))
        .put(number(query.action))
        .put(flag(query.waited))
        .put(flag(query.awaited));
    out.putDouble(query.action == Action.BLOCK ? micros(query.amount) : (double) query.amount);
    out.putDouble((double) query.extra).putDouble((double) query.at);
    out.putDouble(micros(query.rule.policies().blockFor));
    for (int i = 0; i < query.limits.size(); i++) {
      write(query.limits.get(i), serverTime, out);
      out.putDouble(query.known[i]).putDouble(query.untold[i]);
    }
    return out.array();
  }

  /** Returns the argument for one permit of a limit that is never reached. */
  static byte[] rehearsal(Action action, double at) {
    ByteBuffer out = ByteBuffer.allocate(QUERY_BYTES + LIMIT_BYTES);
    out.put(flag(true)).put(number(action)).put(flag(false)).put(flag(false));
    out.putDouble(1).putDouble(0).putDouble(at).putDouble(0);
    write(new SlidingWindow(new Rate(Rate.MAX_PERMITS, TimeUnit.SECONDS.toNanos(1)), 1), 0, out);
    return out.array();
  }

  private static void write(Limit limit, long serverTime, ByteBuffer out) {
    byte algorithm = number(limit);
    long period = limit.rate().periodNanos();
    long tuning =
        algorithm == WINDOW ? limit.tuning() / MICRO : algorithm == FIXED ? limit.tuning() : 0;
    out.put(algorithm).putDouble((double) limit.rate().permits()).putDouble(micros(period));
    out.putDouble((double) limit.capacity());
    out.putDouble(algorithm == WARMING ? micros(limit.tuning()) : (double) tuning);
    // Starting a little early, the two windows hold the server's time even if the guess is off.
    long firstEnd = algorithm == FIXED ? endOfWindow(limit, serverTime - period / 4) : 0;
    long secondEnd = algorithm == FIXED ? endOfWindow(limit, firstEnd) : 0;
    out.putDouble(micros(firstEnd)).putDouble(micros(secondEnd));
  }

  private static long endOfWindow(Limit limit, long time) {
    Meter meter = limit.newMeter();
    meter.take(time, 1, false);
    return meter.idleFrom();
  }

  /** Gives each query its answer. */
  static void read(ByteBuffer in, List<Query> queries) {
    for (Query query : queries) {
      Answer answer = new Answer();
      answer.at = (long) in.getDouble();
      answer.granted = (long) in.getDouble();
      answer.wait = ((long) in.getDouble()) * MICRO;
      answer.tightest = (int) in.getDouble();
      answer.blockedFor = ((long) in.getDouble()) * MICRO;
      answer.awaited = in.getDouble() > 0;
      answer.warmth = in.getDouble();
      answer.used = new double[query.limits.size()];
      for (int i = 0; i < answer.used.length; i++) {
        answer.used[i] = in.getDouble();
      }
      query.answer = answer;
    }
  }

  private static byte number(Limit limit) {
    if (limit instanceof SlidingWindow) {
      return WINDOW;
    }
    if (limit instanceof FixedWindow) {
      return FIXED;
    }
    return limit instanceof LeakyBucket ? LEAKY : limit.tuning() > 0 ? WARMING : TOKENS;
  }

  private static byte number(Action action) {
    return (byte) (action == Action.TAKE ? 0 : action == Action.REFUND ? 1 : 2);
  }

  private static byte flag(boolean set) {
    return (byte) (set ? 1 : 0);
  }

  private static double micros(long nanos) {
    long roundedUp = (nanos + MICRO - 1) / MICRO;
    return (double) roundedUp;
  }
}
