package dev.ratelimit.limit;

/**
 * Finds how many calls a service can do at once, from how long they take. It is not thread-safe.
 *
 * <p>Beyond what a service can do at once, calls queue inside it and take longer in proportion. So
 * the limit is steered to where the mean duration is {@link #TARGET} times that without a queue:
 * enough to keep the service busy, and no more. That baseline cannot be seen under overload, so now
 * and then the limit is halved for one round to measure it again.
 */
public final class AdaptiveLimit {
  private static final double TARGET = 1.4;
  private static final double FIRST = 8;
  private static final double LEAST = 1;
  private static final double MOST = 10_000;
  private static final int LEAST_SAMPLES = 16;
  private static final int ROUNDS_BETWEEN_PROBES = 40;

  /** A mean that fell to less than this share in a probe had a queue in it, and may have yet. */
  private static final double STILL_QUEUED = 0.6;

  private double limit = FIRST;
  private double baseline = Double.NaN;
  private double lastMean;
  private boolean probing;
  private double limitBeforeProbe;
  private int roundsUntilProbe;

  // The round: calls that began since the limit last changed.
  private long roundStart = Long.MIN_VALUE;
  private int samples;
  private double totalNanos;
  private int mostInProgress;

  public int limit() {
    return (int) Math.round(limit);
  }

  /** Notes a call that goes, and how many are in progress with it. */
  public void started(int inProgress) {
    mostInProgress = Math.max(mostInProgress, inProgress);
  }

  /**
   * Notes a call's end. A quick failure says nothing of the queue, so it counts as a usual call.
   */
  public void ended(long startedAt, long now, boolean failed) {
    if (startedAt < roundStart) {
      return;
    }
    double nanos = (double) Math.max(1, now - startedAt);
    totalNanos += failed ? Math.max(nanos, lastMean) : nanos;
    if (++samples >= Math.max(LEAST_SAMPLES, 2 * limit)) {
      endRound(totalNanos / samples, mostInProgress >= limit());
      roundStart = now;
      samples = 0;
      totalNanos = 0;
      mostInProgress = 0;
    }
  }

  private void endRound(double mean, boolean reachedLimit) {
    if (probing) {
      endProbe(mean);
    } else if (reachedLimit && (--roundsUntilProbe < 0 || limit <= LEAST)) {
      limitBeforeProbe = limit;
      probing = true;
      limit = Math.max(LEAST, Math.floor(limit / 2));
    } else {
      steer(mean, reachedLimit);
    }
    lastMean = mean;
  }

  private void endProbe(double mean) {
    if (mean < STILL_QUEUED * lastMean && limit > LEAST) {
      limitBeforeProbe = limit;
      limit = Math.max(LEAST, Math.floor(limit / 2));
      return;
    }
    baseline = mean;
    probing = false;
    roundsUntilProbe = ROUNDS_BETWEEN_PROBES;
    limit = Math.max(limitBeforeProbe, 2);
  }

  private void steer(double mean, boolean reachedLimit) {
    if (!reachedLimit) {
      // Nothing was held back, so there is no telling a slow service from a full one.
      baseline = Double.isNaN(baseline) ? mean : baseline;
      return;
    }
    double factor = Math.max(0.5, Math.min(TARGET, TARGET * baseline / mean));
    limit = Math.max(LEAST, Math.min(MOST, limit * factor));
  }
}
