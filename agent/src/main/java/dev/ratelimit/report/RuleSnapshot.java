package dev.ratelimit.report;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One rule in a {@link Snapshot}. A dry run counts what it would have done. */
public final class RuleSnapshot {
  public String name = "";

  /** What the rule does, in plain words. */
  public String description = "";

  public boolean dryRun;

  /** What is counted apart; null where the rule has one count. */
  public @Nullable String key;

  /** The slowest of the limits, per key; null where the rule has none. */
  public @Nullable Double limitPerSecond;

  public @Nullable Integer concurrency;

  /** The calls that went, the delayed ones included. */
  public long admitted;

  public long delayed;
  public long rejected;
  public long waiting;

  /** The calls that hold a permit of {@code concurrency}. */
  public long inProgress;

  public long keys;
  public long forgottenKeys;

  /** The calls that have lacked the key since the file was last read. */
  public long lackingKey;

  /** The keys that {@code block-for} refuses now, as far as this JVM has met them. */
  public long blockedKeys;

  public long openBreakers;

  /** The pairs of a server and a key that a {@code Retry-After} holds back. */
  public long pauses;

  /** The lowest and highest that keys have found; null unless the concurrency is adaptive. */
  public @Nullable Integer lowestAdaptiveLimit;

  public @Nullable Integer highestAdaptiveLimit;

  public double totalWaitSeconds;
  public double longestWaitSeconds;

  /** The delayed calls by how long they waited, shortest first. Each is in one bucket. */
  public List<WaitBucket> waits = new ArrayList<>();

  public List<RefusedKey> mostRefused = new ArrayList<>();

  /** How many methods are hooked for the rule. */
  public int hookCount;

  /** The first of those methods, as in {@code org.h2.jdbc.JdbcStatement.execute}. */
  public List<String> hooks = new ArrayList<>();

  /** Why a rule that has never matched may not be firing. */
  public @Nullable String hint;

  /** The calls that waited longer than those of the bucket before, and up to a bound. */
  public static final class WaitBucket {
    /** Null in the last bucket. */
    public @Nullable Double upToSeconds;

    public long calls;
  }

  /** A key, hashed if it may be a secret and was not asked for in clear. */
  public static final class RefusedKey {
    public String key = "";
    public long rejected;
  }
}
