package dev.ratelimit.gate;

import dev.ratelimit.limit.LeakyBucket;
import dev.ratelimit.limit.Limit;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The shared permits that a hot key has taken ahead of its calls, and how many it needs. */
final class Stock {
  /** How long a batch may be spent. */
  static final long SHELF_LIFE = TimeUnit.MILLISECONDS.toNanos(20);

  /** Calls that come closer together than this, on average over a sample, make a key hot. */
  private static final long HOT_GAP = TimeUnit.MILLISECONDS.toNanos(1);

  private static final long SAMPLE = TimeUnit.MILLISECONDS.toNanos(50);

  /** How long a refused hot key lets permits gather, so that they come as a batch. */
  private static final long GATHERING = TimeUnit.MILLISECONDS.toNanos(2);

  long permits;

  /** The {@link Answer#at} of the batch. */
  long takenAt;

  private long expiry;

  /** Until when a batch is on its way, so that other calls ask for their own cost alone. */
  private long orderedUntil = Long.MIN_VALUE;

  private long batch;
  private long sampleStart;
  private long sampleCalls;
  private double samplePermits;

  boolean covers(long now, long cost) {
    return permits >= cost && now < expiry;
  }

  boolean isStale(long now) {
    return now >= expiry;
  }

  /** A leaky bucket saves nothing, and any other would overflow if it were left for too long. */
  long gathering(List<Limit> limits) {
    long most = batch > 0 ? GATHERING : 0;
    for (Limit limit : limits) {
      double refill =
          (double) limit.rate().periodNanos() * limit.capacity() / limit.rate().permits();
      most = limit instanceof LeakyBucket ? 0 : Math.min(most, (long) (refill / 100));
    }
    return most;
  }

  void count(long cost) {
    sampleCalls++;
    samplePermits += (double) cost;
  }

  /** Returns how many permits to ask for ahead: what half the shelf life needs, or none. */
  long order(long now, long patience) {
    long sampled = now - sampleStart;
    if (sampled >= SAMPLE) {
      boolean hot = sampleCalls > sampled / HOT_GAP;
      batch = hot ? (long) (samplePermits * SHELF_LIFE / 2 / sampled) : 0;
      sampleStart = now;
      sampleCalls = 0;
      samplePermits = 0;
    }
    if (batch == 0 || now < orderedUntil) {
      return 0;
    }
    orderedUntil = now + patience;
    return batch;
  }

  void orderAnswered() {
    orderedUntil = Long.MIN_VALUE;
  }

  void fill(long now, long at, long count) {
    permits = count;
    takenAt = at;
    expiry = now + SHELF_LIFE;
  }
}
