package dev.ratelimit.rule;

import dev.ratelimit.limit.BreakerSettings;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Reads what one rule says beyond its rates and concurrency, and puts it into words. */
final class PolicyReader {
  static final List<String> SETTINGS =
      Arrays.asList(
          "when",
          "unless",
          "during",
          "overrides",
          "count-when",
          "block-for",
          "breaker",
          "reject",
          "headers");

  private static final long SECOND = TimeUnit.SECONDS.toNanos(1);

  private final Setting rule;
  private final Kind kind;
  private final Description description;
  private final Policies policies = new Policies();

  PolicyReader(Setting rule, Kind kind, Description description) {
    this.rule = rule;
    this.kind = kind;
    this.description = description;
  }

  /** Returns the policies. Mistakes are recorded on the rule. */
  Policies read(
      Vocabulary keys,
      KeyedCounting counting,
      Limits limits,
      Concurrency concurrency,
      Waiting waiting) {
    policies.adaptive = concurrency.adaptive;
    policies.pauses = kind.pauses();
    policies.answer = kind.answer(rule);
    readConditions(keys);
    readOverrides(counting, limits);
    readCountWhen();
    readBlockFor(limits, waiting);
    readBreaker();
    if (!hasLimit()) {
      rule.get("count-when").hasNoEffect("without a limit");
      rule.get("block-for").hasNoEffect("without a limit");
    }
    boolean onlyBreaks = !hasLimit() && !rule.get("concurrency").isPresent();
    if (onlyBreaks && policies.breaker != null && !kind.pauses()) {
      for (String name : Arrays.asList("max-wait", "max-waiting")) {
        rule.get(name).hasNoEffect("on a breaker, which refuses at once");
      }
    }
    return policies;
  }

  private boolean hasLimit() {
    return rule.get("limit").isPresent()
        || policies.allowances.stream().anyMatch(allowance -> !allowance.limits.isEmpty());
  }

  private void readConditions(Vocabulary keys) {
    Condition when = Condition.read(rule.get("when"), keys);
    Condition unless = Condition.read(rule.get("unless"), keys);
    if (when != null) {
      policies.applies = when;
      description.narrow("when " + when.describe());
    }
    if (unless != null) {
      policies.applies = when == null ? unless.negate() : when.and(unless.negate());
      description.narrow("unless " + unless.describe());
    }
  }

  private void readOverrides(KeyedCounting counting, Limits limits) {
    if (!rule.get("key").isPresent()) {
      rule.get("overrides").hasNoEffect("without a key");
    } else if (rule.get("overrides").isPresent() && counting.isKeyed()) {
      OverrideTable table = new OverrideTable(rule, limits, counting);
      policies.overrides = table;
      policies.allowances = table.allowances;
      description.qualify("but " + table.describe());
    }
  }

  private void readCountWhen() {
    Condition counts = Condition.read(rule.get("count-when"), Vocabulary.ofOutcomes(kind));
    if (counts != null) {
      policies.countWhen = counts::test;
      description.qualify("counting only calls whose " + counts.describe());
    }
  }

  private void readBlockFor(Limits limits, Waiting waiting) {
    Setting setting = rule.get("block-for");
    policies.blockFor = span(setting, 0);
    if (policies.blockFor == 0 || !hasLimit()) {
      return;
    }
    if (waiting.maxWait() == Rule.FOREVER) {
      setting.hasNoEffect("while max-wait is forever, as the limit refuses no call");
    } else if (limits.refuseAll() && policies.allowances.isEmpty()) {
      setting.hasNoEffect("under a limit of 0, which refuses every call");
    }
    description.add("a key that is refused stays blocked for " + Words.duration(policies.blockFor));
  }

  private void readBreaker() {
    Setting block = rule.get("breaker");
    if (!block.isPresent()) {
      return;
    }
    block.allowOnly(Arrays.asList("failure-rate", "min-calls", "window", "open-for", "slow"));
    BigDecimal given = block.get("failure-rate").one(PolicyReader::percent);
    BigDecimal percent = given == null ? BigDecimal.valueOf(50) : given;
    BreakerSettings breaker =
        new BreakerSettings(
            percent.doubleValue(),
            (int) block.get("min-calls").number(1_000_000_000, 20),
            span(block.get("window"), 10 * SECOND),
            span(block.get("open-for"), 5 * SECOND),
            span(block.get("slow"), BreakerSettings.NEVER_SLOW));
    policies.breaker = breaker;
    boolean timed = breaker.slow != BreakerSettings.NEVER_SLOW;
    description.add(
        String.format(
            "a breaker opens for %s when %s%% of at least %s calls in %s fail%s",
            Words.duration(breaker.openFor),
            percent.toPlainString(),
            Words.count(breaker.minCalls),
            Words.duration(breaker.window),
            timed ? " or take " + Words.duration(breaker.slow) : ""));
  }

  /** Refuses fractions below 1, where 0.5 is more likely to mean half than one in 200. */
  private static BigDecimal percent(String text) {
    if (!text.matches("(100(\\.0+)?|[1-9]\\d?(\\.\\d{1,9})?) ?%?")) {
      throw new IllegalArgumentException(
          "failure-rate is a percentage from 1 to 100, not \"" + text + '"');
    }
    return new BigDecimal(text.replace("%", "").trim());
  }

  private static long span(Setting setting, long byDefault) {
    Long nanos = setting.one(Quantities::duration);
    if (nanos != null && nanos == 0) {
      setting.problem(setting.name() + " must be longer than 0");
    }
    return nanos == null ? byDefault : nanos;
  }
}
