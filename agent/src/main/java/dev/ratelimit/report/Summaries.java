package dev.ratelimit.report;

import static java.util.stream.Collectors.toSet;

import dev.ratelimit.gate.Gate;
import dev.ratelimit.gate.Limiter;
import dev.ratelimit.gate.Tally;
import dev.ratelimit.log.Log;
import dev.ratelimit.rule.Rule;
import dev.ratelimit.rule.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Logs what each rule has refused, delayed and forgotten, at most once in ten seconds. */
public final class Summaries {
  private static final long QUIET_TIME = TimeUnit.SECONDS.toNanos(10);

  private final Gate gate;
  private final Log log;
  private final Map<String, Reported> reported = new HashMap<>();

  public Summaries(Gate gate, Log log) {
    this.gate = gate;
    this.log = log;
  }

  /** Logs a line for each rule that has news and has been quiet for long enough. */
  public synchronized void logNews(long now) {
    reported
        .keySet()
        .retainAll(gate.limiters().stream().map(each -> title(each.rule())).collect(toSet()));
    for (Limiter limiter : gate.limiters()) {
      Reported last = reported.get(title(limiter.rule()));
      if (last == null || now - last.time >= QUIET_TIME) {
        logNews(limiter, now);
      }
    }
  }

  /** Logs the totals of all rules in one line, if news of one would be lost as the agent ends. */
  public synchronized void logRest(List<Limiter> limiters) {
    List<String> totals = new ArrayList<>();
    boolean untold = false;
    for (Limiter limiter : limiters) {
      Reported all = new Reported(limiter.tally(), 0);
      untold |= !newsUpTo(all, limiter.rule()).isEmpty();
      String total = news(limiter.rule(), Reported.NOTHING, all);
      if (!total.isEmpty()) {
        totals.add(title(limiter.rule()) + " " + total);
      }
    }
    if (untold) {
      log.line("in all: " + String.join("; ", totals));
    }
  }

  private void logNews(Limiter limiter, long now) {
    Rule rule = limiter.rule();
    Reported next = new Reported(limiter.tally(), now);
    String news = newsUpTo(next, rule);
    if (!news.isEmpty()) {
      String key = limiter.tally().takeRefusedKey();
      log.line(
          title(rule)
              + " "
              + news
              + (key != null && rule.counting().isKeyed()
                  ? "; first refused: " + rule.counting().show(key)
                  : ""));
      reported.put(title(rule), next);
    }
  }

  private String newsUpTo(Reported next, Rule rule) {
    return news(rule, reported.getOrDefault(title(rule), Reported.NOTHING), next);
  }

  private static String title(Rule rule) {
    return rule.name() + (rule.dryRun() ? " (dry run) would have" : "");
  }

  private static String news(Rule rule, Reported from, Reported to) {
    List<String> parts = new ArrayList<>();
    long delayed = to.delayed - from.delayed;
    if (to.rejected > from.rejected) {
      parts.add("refused " + count(to.rejected - from.rejected, "call"));
    }
    if (delayed > 0) {
      String mean = Words.duration((to.waitedNanos - from.waitedNanos) / delayed);
      parts.add("delayed " + count(delayed, "call") + " by " + mean + " on average");
    }
    if (to.forgotten > from.forgotten) {
      parts.add(
          (rule.dryRun() ? "forgotten " : "forgot ")
              + count(to.forgotten - from.forgotten, "key")
              + " still in use, to stay within max-keys = "
              + rule.counting().maxKeys());
    }
    return String.join(", ", parts);
  }

  /** Without the commas of {@link Words#count}, which separate the parts of a line here. */
  private static String count(long number, String thing) {
    return number + " " + thing + (number == 1 ? "" : "s");
  }

  private static final class Reported {
    static final Reported NOTHING = new Reported(new Tally(), 0);

    final long time;
    final long rejected;
    final long delayed;
    final long waitedNanos;
    final long forgotten;

    Reported(Tally tally, long time) {
      this.time = time;
      this.rejected = tally.rejected();
      this.delayed = tally.delayed();
      this.waitedNanos = tally.waits().total();
      this.forgotten = tally.forgotten();
    }
  }
}
