package dev.ratelimit.simulate;

import dev.ratelimit.kind.method.MethodCall;
import dev.ratelimit.limit.FixedWindow;
import dev.ratelimit.limit.Limit;
import dev.ratelimit.limit.Meter;
import dev.ratelimit.limit.Rate;
import dev.ratelimit.rule.Rule;
import dev.ratelimit.rule.Words;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives each rule, of whatever kind and by itself, traffic of one shape that is sized for it. */
public final class MadeUpTraffic {
  private static final int USUAL_PERIODS = 6;
  private static final long MOST_CALLS = 20_000_000;
  private static final long LONGEST = 2 * Rate.MAX_PERIOD;
  private static final int STEPS_PER_PERIOD = 20;

  /** Monday 2024-01-01, in nanoseconds since 1970. */
  private static final long START = 1_704_067_200 * TimeFormat.SECOND;

  private final Shape shape;
  private final @Nullable Rate rate;
  private final long length;
  private final int clients;
  private final long callTime;

  /**
   * Describes the traffic.
   *
   * @param rate of each client, or null for twice what the rule allows
   * @param length nanoseconds, or 0 for a few of the rule's periods
   * @param callTime the nanoseconds that each call takes
   */
  public MadeUpTraffic(String shape, @Nullable Rate rate, long length, int clients, long callTime) {
    if (clients < 1 || callTime < 1 || (rate != null && rate.permits() == 0)) {
      throw new BadInput("--rate, --clients and --call-time must be above 0");
    }
    this.shape = Shape.named(shape);
    this.rate = rate;
    this.length = length;
    this.clients = clients;
    this.callTime = callTime;
  }

  /** Runs the traffic through each rule. */
  public Report run(Variants variants) {
    Report report = variants.newReport();
    report.traffic = "made up as " + shape + " traffic, for each rule by itself";
    variants.liftHours();
    for (int i = 0; i < variants.written().size(); i++) {
      Rule rule = variants.written().get(i);
      String obstacle = obstacleTo(rule);
      report.rules.add(
          obstacle == null ? run(variants, i, report) : Variants.notExercised(rule, obstacle));
    }
    return report;
  }

  private static @Nullable String obstacleTo(Rule rule) {
    if (rule.policies().adaptive) {
      return "made-up calls take the same time under any load, so an adaptive concurrency has nothing to adapt to";
    }
    return rule.limits().isEmpty() && rule.concurrency() == Rule.UNLIMITED
        ? "made-up calls never fail, so they open no breaker"
        : null;
  }

  private RuleReport run(Variants variants, int index, Report report) {
    Rule rule = variants.written().get(index);
    long cost = rule.counting().costOf(new MethodCall("", null, new Object[0]));
    Rate allowed =
        rule.limits().isEmpty()
            ? new Rate(rule.concurrency(), callTime)
            : rule.limits().get(0).rate();
    long period = allowed.periodNanos();
    Rate offered =
        rate != null
            ? rate
            : new Rate(
                Math.max(2, 2 * allowed.permits() / (rule.limits().isEmpty() ? 1 : cost)), period);
    double periods = length == 0 ? USUAL_PERIODS : Math.ceil((double) length / period);
    double each =
        Math.ceil(
            shape.busyPeriods((int) periods) * offered.permits() * period / offered.periodNanos());
    if (each * clients > MOST_CALLS || periods > Integer.MAX_VALUE || periods * period > LONGEST) {
      return Variants.notExercised(
          rule,
          "that would be over "
              + Words.count(MOST_CALLS)
              + " calls or 20 years; lower --rate, --for or --clients");
    }
    // A spike needs the edge at the end of its first period, and months differ in length.
    long origin = windowStart(rule, period) - (shape == Shape.SPIKE ? period : 0);
    List<Trial> trials =
        variants.start(
            Collections.singletonList(index), origin, Math.max(1, period / STEPS_PER_PERIOD));
    long calls = (long) (each * clients);
    for (long call = 0; call < calls; call++) {
      long time =
          origin + Math.round(period * shape.periodAt((double) call / calls, (int) periods));
      String client = "client-" + (call % clients + 1);
      trials.forEach(trial -> trial.call(time, client, cost, callTime));
    }
    report.requests += calls;
    RuleReport result = Variants.report(rule, trials, 0, 0);
    result.notes.add(
        0,
        "Offered "
            + Words.count(calls, "call")
            + ": "
            + shape
            + " traffic at "
            + Words.rate(offered)
            + (clients == 1 ? "" : " from each of " + Words.count(clients) + " clients")
            + ".");
    return result;
  }

  /** Asks a fixed window when it begins anew, as its edges follow the calendar. */
  private static long windowStart(Rule rule, long period) {
    Limit window =
        rule.limits().stream()
            .limit(1)
            .filter(limit -> limit instanceof FixedWindow && limit.capacity() > 0)
            .findAny()
            .orElse(new FixedWindow(new Rate(1, period)));
    Meter meter = window.newMeter();
    meter.take(START, window.capacity(), false);
    return START + meter.waitFor(START, 0, 1);
  }
}
