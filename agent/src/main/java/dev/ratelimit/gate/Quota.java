package dev.ratelimit.gate;

import dev.ratelimit.limit.Limit;
import dev.ratelimit.limit.Meter;
import dev.ratelimit.limit.Rate;
import dev.ratelimit.rule.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What is left to a key under one rule, just after a call of it was admitted. */
public final class Quota {
  /** Keeps a rounding error from costing a whole permit. */
  private static final double SLACK = 1e-6;

  public final Rule rule;

  /** The limit that has least left, or null if the key has only a concurrency. */
  public final @Nullable Rate rate;

  public final int concurrency;
  public final long remaining;

  /** The nanoseconds until all of the limit is back, or 0. */
  public final long reset;

  private Quota(Cell cell, @Nullable Rate rate, long remaining, long reset) {
    this.rule = cell.terms.rule;
    this.rate = rate;
    this.concurrency = cell.concurrency();
    this.remaining = Math.max(0, remaining);
    this.reset = Math.max(0, reset);
  }

  /** Returns the quotas under the chosen rules, leaving out dry runs and keys without a bound. */
  public static List<Quota> of(Admission admission, Predicate<Rule> chosen) {
    List<Quota> quotas = new ArrayList<>(0);
    for (int i = 0; i < admission.count; i++) {
      Claim claim = admission.claims[i];
      if (claim.charged && !claim.isDryRun() && chosen.test(claim.limiter.rule())) {
        Cell cell = claim.cell;
        long now = admission.gate.clock.now();
        cell.locked(() -> addTo(quotas, cell, now));
      }
    }
    return quotas;
  }

  private static void addTo(List<Quota> quotas, Cell cell, long now) {
    Quota least = null;
    for (int i = 0; i < cell.meterCount() && !cell.terms.shut; i++) {
      Limit limit = cell.terms.limits.get(i);
      Meter meter = cell.meter(i);
      long left = (long) (limit.capacity() * (1 - meter.usage(now)) + SLACK);
      if (least == null || left < least.remaining) {
        least = new Quota(cell, limit.rate(), left, Math.max(now, meter.idleFrom()) - now);
      }
    }
    if (least != null) {
      quotas.add(least);
    } else if (cell.concurrency() != Rule.UNLIMITED) {
      quotas.add(new Quota(cell, null, (long) cell.concurrency() - cell.extras.inProgress, 0));
    }
  }
}
