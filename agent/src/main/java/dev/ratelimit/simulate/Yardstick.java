package dev.ratelimit.simulate;

import dev.ratelimit.limit.Limit;
import dev.ratelimit.limit.Meter;
import dev.ratelimit.limit.Rate;
import dev.ratelimit.limit.SlidingWindow;
import dev.ratelimit.rule.Words;
import org.jspecify.annotations.Nullable;

/**
 * Holds traffic against one limit's period. It measures with the agent's own sliding windows, under
 * a limit so high that they only count.
 */
final class Yardstick {
  /** A power of two, so that a meter's share of it gives back the exact number of permits. */
  private static final long BOUNDLESS = 1L << 49;

  private static final int USUAL_SLOTS = 100;
  private static final int MOST_EXACT = 100_000;

  private final Rate rate;
  private final Limit demand;
  private final Limit supply;
  private long mostWanted;
  private long mostGiven;

  /** One key's traffic. */
  final class Reading {
    private final Gauge wanted = new Gauge(demand);
    private final Gauge given = new Gauge(supply);
    final boolean overridden;
    long peak;

    /** What a key with an override wants has no bearing on the rule's own limit. */
    Reading(boolean overridden) {
      this.overridden = overridden;
    }

    /** A call that will not count still needs room when it arrives. */
    void offer(long time, long cost, boolean counts) {
      if (overridden) {
        return;
      }
      peak = Math.max(peak, wanted.inUse(time) + cost);
      mostWanted = Math.max(mostWanted, peak);
      if (counts) {
        wanted.take(time, cost);
      }
    }

    void admit(long time, long cost) {
      given.take(time, cost);
      mostGiven = Math.max(mostGiven, given.inUse(time));
    }
  }

  /** Most clients call once in a period, and that takes neither a meter's memory nor its time. */
  private final class Gauge {
    private final Limit window;
    private @Nullable Meter meter;
    private long lastTake;
    private long lastCost;

    Gauge(Limit window) {
      this.window = window;
    }

    long inUse(long time) {
      if (time - lastTake >= rate.periodNanos()) {
        return 0;
      }
      return meter == null ? lastCost : (long) (meter.usage(time) * BOUNDLESS);
    }

    void take(long time, long cost) {
      if (lastCost == 0 || time - lastTake >= rate.periodNanos()) {
        meter = null;
      } else {
        if (meter == null) {
          meter = window.newMeter();
          meter.take(lastTake, lastCost, false);
        }
        meter.take(time, Math.min(cost, BOUNDLESS), false);
      }
      lastTake = time;
      lastCost = Math.min(cost, BOUNDLESS);
    }
  }

  Yardstick(Limit limit) {
    rate = limit.rate();
    Rate boundless = new Rate(BOUNDLESS, rate.periodNanos());
    if (!(limit instanceof SlidingWindow)) {
      demand = new SlidingWindow(boundless, USUAL_SLOTS);
    } else if (limit.tuning() == 0) {
      demand = SlidingWindow.exact(boundless);
    } else {
      demand = new SlidingWindow(boundless, (int) (rate.periodNanos() / limit.tuning()));
    }
    supply =
        rate.permits() <= MOST_EXACT
            ? SlidingWindow.exact(boundless)
            : new SlidingWindow(boundless, MOST_EXACT);
  }

  /** Reports, given the peaks of the keys, which are none where all calls share one count. */
  RuleReport.LimitReport report(Distribution peaks) {
    RuleReport.LimitReport report = new RuleReport.LimitReport();
    report.limit = Words.rate(rate);
    report.period = Words.duration(rate.periodNanos());
    report.worstSpan = mostGiven;
    report.smallestLimitAlgorithm = demand.algorithm();
    if (!peaks.isEmpty()) {
      report.smallestLimit.put("99%", perPeriod(peaks.atPermille(990)));
      report.smallestLimit.put("99.9%", perPeriod(peaks.atPermille(999)));
    }
    if (mostWanted > 0) {
      report.smallestLimit.put("all", perPeriod(mostWanted));
    }
    return report;
  }

  private String perPeriod(long permits) {
    return Words.rate(new Rate(permits, rate.periodNanos()));
  }
}
