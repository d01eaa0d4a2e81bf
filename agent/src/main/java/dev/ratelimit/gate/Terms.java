package dev.ratelimit.gate;

import dev.ratelimit.limit.Limit;
import dev.ratelimit.rule.Allowance;
import dev.ratelimit.rule.Call;
import dev.ratelimit.rule.Policies;
import dev.ratelimit.rule.Rule;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What one version of a rule allows a key. A reload gives each cell new terms. */
final class Terms {
  final Rule rule;
  final List<Limit> limits;
  final int concurrency;
  final boolean adaptive;

  /** Whether one of the limits is 0. */
  final boolean shut;

  /** The largest cost that fits all limits without a debt. */
  final long capacity;

  /** The nanoseconds that one permit of the slowest limit takes. */
  final long interval;

  /** Whether these are the terms of a server's pauses, and of nothing else. */
  final boolean pausing;

  final boolean hasPolicies;

  /** Whether calls stay open until it is known how they ended. */
  final boolean needOutcome;

  /** Whether there is nothing to these terms but local limits, which are enforced. */
  final boolean onlyLimits;

  /** The cost of every call, if there are only limits, and they hold for all calls. Otherwise 0. */
  final long plainCost;

  /** Where the limits are kept, if not in this JVM alone. */
  final @Nullable Sharing sharing;

  private final @Nullable Sharing sharingOfRule;
  private final Map<Allowance, Terms> overrides = new ConcurrentHashMap<>();

  private Terms(Rule rule, Allowance allowance, boolean pausing, @Nullable Sharing sharing) {
    boolean exempt = allowance == Allowance.EXEMPT;
    long smallest = Limit.MAX_COST;
    long slowest = 0;
    for (Limit limit : allowance.limits) {
      long permits = Math.max(1, limit.rate().permits());
      smallest = Math.min(smallest, limit.capacity());
      slowest = Math.max(slowest, limit.rate().periodNanos() / permits);
    }
    Policies policies = rule.policies();
    boolean learns = policies.breaker != null || allowance.adaptive;
    this.rule = rule;
    this.limits = allowance.limits;
    this.concurrency = allowance.concurrency;
    this.adaptive = allowance.adaptive;
    this.shut = smallest == 0;
    this.capacity = smallest;
    this.interval = slowest;
    this.pausing = pausing;
    this.sharingOfRule = sharing;
    this.sharing = policies.shared && !shut && !limits.isEmpty() ? sharing : null;
    this.hasPolicies = !exempt && (learns || policies.blockFor > 0);
    this.needOutcome = pausing || (!exempt && (learns || policies.countWhen != null));
    this.onlyLimits =
        !(rule.dryRun() || hasPolicies || needOutcome || policies.shared)
            && concurrency == Rule.UNLIMITED;
    boolean conditional =
        policies.applies != null || policies.during != null || rule.counting().costReadsCall();
    long cost = onlyLimits && !conditional ? rule.counting().costOf(new Call() {}) : 0;
    this.plainCost = cost <= capacity ? cost : 0;
  }

  static Terms of(Rule rule, @Nullable Sharing sharing) {
    Allowance own = new Allowance(rule.limits(), rule.concurrency(), rule.policies().adaptive);
    return new Terms(rule, own, false, sharing);
  }

  static Terms ofPauses(Rule rule) {
    return new Terms(rule, Allowance.EXEMPT, true, null);
  }

  /** Returns these terms, or those of the key's override. */
  Terms forKey(String key) {
    Allowance allowance = pausing ? null : rule.policies().overrides.apply(key);
    return allowance == null
        ? this
        : overrides.computeIfAbsent(allowance, own -> new Terms(rule, own, false, sharingOfRule));
  }
}
