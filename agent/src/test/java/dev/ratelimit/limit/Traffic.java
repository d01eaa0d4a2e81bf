package dev.ratelimit.limit;

import java.util.Random;

/** A random limit, clock origin and stream of calls, all from one seed. */
public final class Traffic {
  public static final int CALLS = 60;

  public final Limit limit;
  final long origin;
  private final Random random;

  public Traffic(Algorithm algorithm, long seed) {
    random = new Random(seed);
    long permits = upTo(random.nextBoolean() ? 40 : Rate.MAX_PERMITS / 8);
    long burst = random.nextBoolean() ? permits : upTo(2 * permits);
    limit = algorithm.of(new Rate(permits, upTo(Timeline.DAY)), burst);
    long margin = 3_000 * Timeline.DAY;
    origin =
        switch (random.nextInt(4)) {
          case 0 -> Long.MAX_VALUE - margin;
          case 1 -> Long.MIN_VALUE + margin;
          case 2 -> -period();
          default -> random.nextLong() / 2;
        };
  }

  public long period() {
    return limit.rate().periodNanos();
  }

  public boolean oneIn(int times) {
    return random.nextInt(times) == 0;
  }

  public int below(int bound) {
    return random.nextInt(bound);
  }

  public long pause() {
    return oneIn(3) ? 0 : oneIn(8) ? random.nextLong(2 * period() + 1) : upTo(period());
  }

  /** Sometimes above the capacity. */
  public long cost() {
    return oneIn(10) ? limit.capacity() + upTo(3 * limit.capacity()) : costThatFits();
  }

  long costThatFits() {
    return oneIn(3) ? 1 : 1 + random.nextLong(Math.max(1, limit.capacity() >> below(5)));
  }

  /** Returns a number from 1 to the most, in which each order of magnitude is about as likely. */
  public long upTo(long most) {
    return 1 + random.nextLong(Math.max(1, most >> below(64 - Long.numberOfLeadingZeros(most))));
  }

  /** Returns a meter with a history: some calls that waited, and some that overslept. */
  Timeline usedMeter() {
    Timeline line = new Timeline(limit, origin);
    for (int i = below(CALLS); i >= 0; i--) {
      line.after(pause()).await(cost(), oneIn(2) ? 0 : pause());
    }
    return line;
  }
}
