package dev.ratelimit.rule;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that a valid rules file says. */
public final class RuleSet {
  private final List<Rule> rules;
  private final @Nullable RedisSettings redis;
  private final @Nullable Path logFile;
  private final @Nullable Admin admin;

  RuleSet(
      List<Rule> rules,
      @Nullable RedisSettings redis,
      @Nullable Path logFile,
      @Nullable Admin admin) {
    this.rules = Collections.unmodifiableList(rules);
    this.redis = rules.stream().anyMatch(rule -> rule.policies().shared) ? redis : null;
    this.logFile = logFile;
    this.admin = admin;
  }

  /** Returns the rules in the order of the file. */
  public List<Rule> rules() {
    return rules;
  }

  /** Returns null where no port is asked for. */
  public @Nullable Admin admin() {
    return admin;
  }

  /** Returns the Redis that the rules share, or null if none needs one. */
  public @Nullable RedisSettings redis() {
    return redis;
  }

  /** Returns the absolute path of the log, or null where it goes to stderr. */
  public @Nullable Path logFile() {
    return logFile;
  }
}
