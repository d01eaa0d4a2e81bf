package dev.ratelimit.gate;

import dev.ratelimit.limit.Limit;
import dev.ratelimit.rule.Rule;
import java.util.List;

/** What one version of a rule allows a key. A reload gives each cell new terms. */
final class Terms {
  final Rule rule;
  final List<Limit> limits;
  final int concurrency;

  /** Whether one of the limits is 0. */
  final boolean shut;

  /** The largest cost that fits all limits without a debt. */
  final long capacity;

  /** The nanoseconds that one permit of the slowest limit takes. */
  final long interval;

  Terms(Rule rule) {
    long smallest = Limit.MAX_COST;
    long slowest = 0;
    for (Limit limit : rule.limits()) {
      long permits = Math.max(1, limit.rate().permits());
      smallest = Math.min(smallest, limit.capacity());
      slowest = Math.max(slowest, limit.rate().periodNanos() / permits);
    }
    this.rule = rule;
    this.limits = rule.limits();
    this.concurrency = rule.concurrency();
    this.shut = smallest == 0;
    this.capacity = smallest;
    this.interval = slowest;
  }
}
