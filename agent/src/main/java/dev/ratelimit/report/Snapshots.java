package dev.ratelimit.report;

import dev.ratelimit.control.LiveRules;
import dev.ratelimit.gate.Census;
import dev.ratelimit.gate.Gate;
import dev.ratelimit.gate.Limiter;
import dev.ratelimit.gate.Tally;
import dev.ratelimit.gate.Waits;
import dev.ratelimit.hook.weave.Installer;
import dev.ratelimit.limit.Limit;
import dev.ratelimit.log.Faults;
import dev.ratelimit.redis.Health;
import dev.ratelimit.redis.Redis;
import dev.ratelimit.rule.Counting;
import dev.ratelimit.rule.Rule;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.Predicate;

/** Takes snapshots of a running agent. Any thread may, and no call waits for it. */
public final class Snapshots {
  private static final int MOST_KEYS = 10;
  private static final int MOST_HOOKS = 50;
  private static final double SECOND = 1e9;

  private final long startedAt = System.currentTimeMillis();
  private final Gate gate;
  private final Redis redis;
  private final LiveRules rules;
  private final Installer installer;
  private final Hints hints;
  private final Faults faults;
  private final LongSupplier unknownStatements;

  /** Reads from these parts. */
  public Snapshots(
      Gate gate,
      Redis redis,
      LiveRules rules,
      Installer installer,
      Hints hints,
      Faults faults,
      LongSupplier unknownStatements) {
    this.hints = hints;
    this.gate = gate;
    this.redis = redis;
    this.rules = rules;
    this.installer = installer;
    this.faults = faults;
    this.unknownStatements = unknownStatements;
  }

  /** Takes one. Only {@code status --show-keys} may ask for keys in clear. */
  public Snapshot take(boolean keysInClear) {
    return take(keysInClear, name -> true);
  }

  /** Takes one with only the rules whose names pass the test. */
  public Snapshot take(boolean keysInClear, Predicate<String> ruleNames) {
    Snapshot snapshot = new Snapshot();
    Path file = rules.file();
    snapshot.file = file == null ? null : file.toAbsolutePath().toString();
    snapshot.problems = rules.problems();
    snapshot.time = System.currentTimeMillis();
    snapshot.startedAt = startedAt;
    snapshot.failedReloads = rules.failedReloads();
    snapshot.faults = faults.count();
    Health health = redis.health();
    snapshot.redis = health == null ? null : RedisSnapshot.of(health);
    Map<RuleSnapshot, Rule> settings = new HashMap<>();
    snapshot.unknownStatements = unknownStatements.getAsLong();
    for (Limiter limiter : gate.limiters()) {
      if (!ruleNames.test(limiter.rule().name())) {
        continue;
      }
      RuleSnapshot rule = of(limiter, keysInClear);
      addPolicies(Census.of(gate, limiter), rule);
      List<String> hooks = installer.hookedFor(limiter);
      rule.hookCount = hooks.size();
      rule.hooks = new ArrayList<>(hooks.subList(0, Math.min(hooks.size(), MOST_HOOKS)));
      snapshot.rules.add(rule);
      settings.put(rule, limiter.rule());
    }
    hints.addTo(settings);
    return snapshot;
  }

  /** Returns a rule's settings and counts, without its hooks. */
  public static RuleSnapshot of(Limiter limiter, boolean keysInClear) {
    RuleSnapshot shot = settingsOf(limiter.rule());
    Tally tally = limiter.tally();
    shot.delayed = tally.delayed();
    shot.admitted = tally.admitted();
    shot.rejected = tally.rejected();
    shot.waiting = limiter.waiting();
    shot.inProgress = tally.inProgress();
    shot.keys = limiter.keys();
    shot.lackingKey = limiter.rule().counting().callsLackingKey();
    shot.forgottenKeys = tally.forgotten();
    addWaits(tally.waits(), shot);
    Counting counting = limiter.rule().counting();
    tally
        .mostRefused(MOST_KEYS)
        .forEach(
            (key, rejected) -> {
              RuleSnapshot.RefusedKey refused = new RuleSnapshot.RefusedKey();
              refused.key = keysInClear ? counting.reveal(key) : counting.show(key);
              refused.rejected = rejected;
              shot.mostRefused.add(refused);
            });
    return shot;
  }

  private static RuleSnapshot settingsOf(Rule rule) {
    RuleSnapshot shot = new RuleSnapshot();
    shot.name = rule.name();
    shot.description = rule.describe();
    shot.dryRun = rule.dryRun();
    shot.key = rule.counting().isKeyed() ? rule.counting().keyName() : null;
    shot.concurrency = rule.concurrency() == Rule.UNLIMITED ? null : rule.concurrency();
    for (Limit limit : rule.limits()) {
      double rate = SECOND * limit.rate().permits() / limit.rate().periodNanos();
      shot.limitPerSecond =
          shot.limitPerSecond == null ? rate : Math.min(rate, shot.limitPerSecond);
    }
    return shot;
  }

  private static void addPolicies(Census census, RuleSnapshot shot) {
    shot.blockedKeys = census.blocked;
    shot.openBreakers = census.openBreakers;
    shot.pauses = census.paused;
    if (census.adaptiveLimits.getCount() > 0) {
      shot.lowestAdaptiveLimit = census.adaptiveLimits.getMin();
      shot.highestAdaptiveLimit = census.adaptiveLimits.getMax();
    }
  }

  private static void addWaits(Waits waits, RuleSnapshot shot) {
    shot.totalWaitSeconds = waits.total() / SECOND;
    shot.longestWaitSeconds = waits.longest() / SECOND;
    long[] bounds = Waits.bounds();
    long[] counts = waits.counts();
    for (int i = 0; i < counts.length; i++) {
      RuleSnapshot.WaitBucket bucket = new RuleSnapshot.WaitBucket();
      bucket.upToSeconds = i < bounds.length ? bounds[i] / SECOND : null;
      bucket.calls = counts[i];
      shot.waits.add(bucket);
    }
  }
}
