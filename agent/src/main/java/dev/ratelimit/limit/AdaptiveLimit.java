package dev.ratelimit.limit;

/**
 * Finds how many calls a service can do at once, from how long they take. It is not thread-safe.
 *
 * <p>Beyond its capacity, calls queue inside a service and take longer in proportion. So a limit
 * that is in full use, divided by how much longer than the baseline calls take, is the capacity.
 * The limit is kept half as high again: enough that the service never idles, and that it shows when
 * the service can do more.
 *
 * <p>The baseline cannot be seen while there is a queue. So at intervals, and when durations change
 * sharply, a probe halves the limit until that no longer halves the durations.
 */
public final class AdaptiveLimit {
  private static final int FIRST = 20;
  private static final int MOST = 10_000;
  private static final double HEADROOM = 1.5;
  private static final int ROUNDS_BETWEEN_PROBES = 40;

  /** Durations within this multiple of the baseline are no sign of a queue. */
  private static final double NO_QUEUE = 1.15;

  // Outside these multiples of the baseline, the service has changed.
  private static final double SHARPLY_FASTER = 0.75;
  private static final double SHARPLY_SLOWER = 2.4;

  /** Durations that fell below this share as the limit was halved may have a queue in them yet. */
  private static final double STILL_QUEUED = 0.58;

  /** With no call ending for this many usual durations, those in progress are of another sort. */
  private static final int STALL = 10;

  private int limit = FIRST;
  private int previousLimit = FIRST;
  private long lastEnd;
  private Round round = new Round(FIRST, 0);
  private double baseline;
  private double lastMean;
  private int roundsUntilProbe;

  private boolean probing;

  /** Whether the last round found no queue to speak of, at a limit that may have far to go. */
  private boolean climbing;

  /** The most calls a nanosecond that the service did just before the probe, or during it. */
  private double throughput;

  public int limit() {
    return limit;
  }

  /** Notes a call that goes, and how many are in progress with it. */
  public void started(int inProgress) {
    round.reachedLimit |= inProgress >= limit;
  }

  /**
   * Notes a call that is held back, and returns whether that has raised the limit. Only calls that
   * end move the limit, so a step down to where long calls hold every permit has to be undone.
   */
  public boolean heldBack(long now) {
    if (limit >= previousLimit || (double) (now - lastEnd) < STALL * lastMean) {
      return false;
    }
    limit = previousLimit;
    probing = false;
    roundsUntilProbe = ROUNDS_BETWEEN_PROBES;
    baseline = Math.max(baseline, lastMean / HEADROOM);
    round = new Round(0, 0);
    return true;
  }

  /** Notes a call's end. A quick failure says nothing of the queue, so it counts as a usual one. */
  public void ended(long startedAt, long now, boolean failed) {
    double nanos = (double) Math.max(1, now - startedAt);
    lastEnd = now;
    round.add(failed ? Math.max(nanos, lastMean) : nanos);
    // Precision takes many calls, and a limit that is far too low should not wait for it.
    if (round.isLongEnough(limit) && (round.isPrecise() || (climbing && showsNoQueue()))) {
      previousLimit = limit;
      limit = probing ? continueProbe(round.mean()) : steer(round.mean());
      lastMean = round.mean();
      climbing = !probing && limit >= FIRST && showsNoQueue();
      round =
          new Round(limit == previousLimit ? 0 : Math.max(previousLimit, limit), round.spread());
    }
  }

  private boolean showsNoQueue() {
    return round.mean() < NO_QUEUE * baseline;
  }

  private int steer(double mean) {
    if (!round.reachedLimit) {
      // Nothing was held back, so there is no telling a slow service from a full one.
      return limit;
    }
    throughput = limit / mean;
    if (showsNoQueue()) {
      // The service has more room, or else has become faster than the baseline says.
      roundsUntilProbe = Math.max(0, roundsUntilProbe - ROUNDS_BETWEEN_PROBES / 4);
      probing = round.isPrecise() && mean < SHARPLY_FASTER * baseline;
    } else {
      probing = --roundsUntilProbe < 0 || mean > SHARPLY_SLOWER * baseline;
    }
    return probing ? limit / 2 : withHeadroom(limit * Math.min(1, baseline / mean));
  }

  private int continueProbe(double mean) {
    throughput = Math.max(throughput, limit / mean);
    if (mean < STILL_QUEUED * lastMean && limit > 1) {
      return limit / 2;
    }
    probing = false;
    // A baseline that has leapt may be the queue of a service that shrank during the probe.
    boolean doubtful = baseline > 0 && mean > HEADROOM * baseline;
    roundsUntilProbe = doubtful ? 1 : ROUNDS_BETWEEN_PROBES;
    baseline = mean;
    // A service that stalled during the probe has not shown that it can do more.
    return withHeadroom(Math.min(throughput * baseline, 2 * limit + 1));
  }

  private static int withHeadroom(double capacity) {
    return (int) Math.max(2, Math.min(MOST, Math.ceil(HEADROOM * capacity)));
  }

  /** The durations of calls under one limit. */
  private static final class Round {
    private static final int LEAST_CALLS = 32;
    private static final int ENOUGH_CALLS = 500;

    /** The standard error of the mean, as a share of it, that is good enough to act on. */
    private static final double PRECISION = 0.05;

    private static final double SPREAD_KEPT = 0.7;

    boolean reachedLimit;

    /** The calls yet to end before the queue is that of this round's limit. */
    private int settling;

    private final double earlierSpread;
    private int calls;
    private double sum;
    private double sumOfSquares;

    Round(int settling, double earlierSpread) {
      this.earlierSpread = earlierSpread;
      this.settling = settling;
    }

    void add(double nanos) {
      if (settling > 0) {
        settling--;
        return;
      }
      calls++;
      sum += nanos;
      sumOfSquares += nanos * nanos;
    }

    double mean() {
      return sum / calls;
    }

    /**
     * Returns the variance over the squared mean. Earlier rounds count too, or a round that has yet
     * to meet one of a service's rare long calls would seem precise.
     */
    double spread() {
      return Math.max(calls * sumOfSquares / (sum * sum) - 1, SPREAD_KEPT * earlierSpread);
    }

    boolean isLongEnough(int limit) {
      return calls >= Math.max(LEAST_CALLS, 2 * limit);
    }

    boolean isPrecise() {
      return calls >= Math.min(ENOUGH_CALLS, spread() / (PRECISION * PRECISION));
    }
  }
}
