package dev.ratelimit.hook.jdbc;

import dev.ratelimit.gate.Limiter;
import dev.ratelimit.gate.Visit;
import dev.ratelimit.hook.Selection;
import dev.ratelimit.kind.jdbc.Sql;
import dev.ratelimit.rule.Call;
import dev.ratelimit.rule.Rule;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;

/**
 * The parts of a batch that fall to each rule and key. Each part is one call, whose size is its
 * number of statements, so a rule's {@code cost} means the same for plain and prepared batches.
 */
final class Shares {
  private static final class Share {
    final Sql first;
    long size;

    Share(Sql first) {
      this.first = first;
    }
  }

  private final Selection rules;
  private final Execution execution;
  private final Map<Limiter, Map<String, Share>> shares = new LinkedHashMap<>();

  Shares(Selection rules, Execution execution) {
    this.rules = rules;
    this.execution = execution;
  }

  void add(Sql sql, long times) {
    execution.become(sql, times);
    for (Limiter limiter : rules.matching(execution)) {
      Rule rule = limiter.rule();
      Predicate<Call> applies = rule.policies().applies;
      if (applies == null || applies.test(execution)) {
        Map<String, Share> byKey = shares.computeIfAbsent(limiter, any -> new LinkedHashMap<>());
        byKey.computeIfAbsent(rule.counting().keyOf(execution), any -> new Share(sql)).size +=
            times;
      }
    }
  }

  void claim(Visit visit) {
    shares.forEach(
        (limiter, byKey) -> {
          for (Share share : byKey.values()) {
            execution.become(share.first, share.size);
            visit.claim(limiter, execution);
          }
        });
  }
}
