package dev.ratelimit.report;

import dev.ratelimit.gate.Gate;
import dev.ratelimit.gate.Limiter;
import dev.ratelimit.gate.Tally;
import dev.ratelimit.log.Log;
import dev.ratelimit.rule.Rule;
import dev.ratelimit.rule.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.TimeUnit;

/** Logs what each rule has refused, delayed and forgotten, at most once in ten seconds. */
public final class Summaries {
  private static final long QUIET_TIME = TimeUnit.SECONDS.toNanos(10);

  private final Gate gate;
  private final Log log;
  private final Map<Limiter, Reported> reported = new WeakHashMap<>();

  public Summaries(Gate gate, Log log) {
    this.gate = gate;
    this.log = log;
  }

  /** Logs a line for each rule that has news and has been quiet for long enough. */
  public synchronized void logNews(long now) {
    for (Limiter limiter : gate.limiters()) {
      Reported last = reported.get(limiter);
      if (last == null || now - last.time >= QUIET_TIME) {
        logNews(limiter, now);
      }
    }
  }

  /** Logs, in one line, the totals of the rules whose news would be lost as the JVM exits. */
  public synchronized void logRest() {
    List<String> totals = new ArrayList<>();
    for (Limiter limiter : gate.limiters()) {
      Reported all = new Reported(limiter.tally(), 0);
      if (!news(limiter.rule(), reported.getOrDefault(limiter, Reported.NOTHING), all).isEmpty()) {
        totals.add(title(limiter.rule()) + " " + news(limiter.rule(), Reported.NOTHING, all));
      }
    }
    if (!totals.isEmpty()) {
      log.line("in all: " + String.join("; ", totals));
    }
  }

  private void logNews(Limiter limiter, long now) {
    Rule rule = limiter.rule();
    Reported next = new Reported(limiter.tally(), now);
    String news = news(rule, reported.getOrDefault(limiter, Reported.NOTHING), next);
    if (!news.isEmpty()) {
      String key = limiter.tally().takeRefusedKey();
      log.line(
          title(rule)
              + " "
              + news
              + (key != null && rule.counting().isKeyed()
                  ? "; first refused: " + rule.counting().show(key)
                  : ""));
      reported.put(limiter, next);
    }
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
      this.waitedNanos = tally.waitedNanos();
      this.forgotten = tally.forgotten();
    }
  }
}
