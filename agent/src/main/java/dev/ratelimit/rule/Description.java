package dev.ratelimit.rule;

import dev.ratelimit.log.Printable;

/** Says a rule in one line of plain words. */
final class Description {
  private final StringBuilder line = new StringBuilder();
  private final KeyedCounting counting;

  Description(String name, boolean dryRun, Match match, KeyedCounting counting) {
    this.counting = counting;
    line.append(name).append(dryRun ? " (dry run): " : ": ").append(match.describe());
  }

  Description allowing(Limits limits, int concurrency) {
    line.append(": at most ");
    if (!limits.isEmpty()) {
      line.append(limits.describe()).append(concurrency == Rule.UNLIMITED ? "" : " and ");
    }
    if (concurrency != Rule.UNLIMITED) {
      line.append(Words.count(concurrency)).append(" at a time");
    }
    line.append(counting.describe());
    return this;
  }

  /** Ends the line with what becomes of the calls that are too many. */
  String then(Waiting waiting, boolean hasConcurrency, boolean refusesAll) {
    if (refusesAll) {
      line.append("; all are refused");
    } else if (waiting.maxWait() == 0) {
      line.append("; more are refused");
    } else {
      line.append("; more wait ").append(howLong(waiting.maxWait()));
      if (hasConcurrency && waiting.maxWaitForConcurrency() < waiting.maxWait()) {
        line.append(", but for a call to end ").append(howLong(waiting.maxWaitForConcurrency()));
      }
    }
    return Printable.of(line.toString());
  }

  private static String howLong(long wait) {
    return wait == Rule.FOREVER ? "as long as it takes" : "up to " + Words.duration(wait);
  }
}
