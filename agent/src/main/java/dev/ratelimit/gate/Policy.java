package dev.ratelimit.gate;

import dev.ratelimit.gate.Cell.Worth;
import dev.ratelimit.gate.Refusal.Reason;
import dev.ratelimit.rule.Policies;
import dev.ratelimit.rule.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One key's state under a policy that looks further than rates. It reads its settings from the
 * cell's terms, so a reload keeps it. Hold the cell's lock.
 */
abstract class Policy {
  static final Policy[] NONE = {};

  /** Returns the policies that the terms call for, keeping those that the cell has. */
  static Policy[] under(Terms terms, @Nullable Share share, Policy[] had) {
    if (terms.pausing) {
      return new Policy[] {keep(PausePolicy.class, had, PausePolicy::new)};
    }
    if (!terms.hasPolicies && share == null) {
      return NONE;
    }
    Policies settings = terms.rule.policies();
    List<Policy> policies = new ArrayList<>();
    if (share != null) {
      policies.add(share);
    } else if (settings.blockFor > 0) {
      policies.add(keep(BlockPolicy.class, had, BlockPolicy::new));
    }
    if (settings.breaker != null) {
      policies.add(keep(BreakerPolicy.class, had, BreakerPolicy::new));
    }
    if (terms.adaptive) {
      policies.add(keep(AdaptivePolicy.class, had, AdaptivePolicy::new));
    }
    return policies.toArray(NONE);
  }

  /** Carries a block over a change of {@code store}. The policy that has it comes first. */
  static void handOver(Cell cell, Policy[] had, Policy[] next, long now) {
    if (had.length > 0 && next.length > 0 && had[0] != next[0]) {
      long left = had[0].blockedFor(cell, now);
      if (left > 0) {
        next[0].block(cell, now, left);
      }
    }
  }

  private static Policy keep(Class<?> type, Policy[] had, Supplier<Policy> fresh) {
    for (Policy policy : had) {
      if (policy.getClass() == type) {
        return policy;
      }
    }
    return fresh.get();
  }

  /** Returns the nanoseconds for which no call of the key may go. */
  long barsFor(Cell cell, long now) {
    return 0;
  }

  /** Returns what a call that is barred is told. */
  Reason reason() {
    return Reason.LIMIT;
  }

  int concurrency() {
    return Rule.UNLIMITED;
  }

  /** Hears of a call that finds every permit held. */
  void full(Cell cell, long now) {}

  void started(Cell cell, long now) {}

  void ended(Cell cell, long startedAt, long now, Verdict verdict) {}

  /** Hears that a limit has refused a call, with no outcome awaited that might free a permit. */
  void overLimit(Cell cell, long now) {}

  /** Returns the nanoseconds that are left of the key's {@code block-for}. */
  long blockedFor(Cell cell, long now) {
    return 0;
  }

  /** Blocks the key, with that many nanoseconds of its {@code block-for} left. */
  void block(Cell cell, long now, long left) {}

  abstract Worth worth(Cell cell, long now);
}
