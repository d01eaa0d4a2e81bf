package dev.ratelimit.report;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The agent at one moment. Status, metrics, JMX and the dashboard all read this, so they agree. Its
 * fields are the names in {@code status --json}, which scripts depend on.
 */
public final class Snapshot {
  /** The rules file; null while the agent only watches for {@code discover}. */
  public @Nullable String file;

  /** What is wrong with the file as it is now, so that its rules are not those at work. */
  public List<String> problems = new ArrayList<>();

  /** Milliseconds since 1970. */
  public long time;

  public long startedAt;
  public long failedReloads;
  public long faults;

  /**
   * The JDBC statements that are older than the hooks and whose SQL could not be recovered. They
   * count as reads or writes by the method called, and match no {@code table} or {@code sql}.
   */
  public long unknownStatements;

  /** Null unless a rule has {@code store = redis}. */
  public @Nullable RedisSnapshot redis;

  public List<RuleSnapshot> rules = new ArrayList<>();
}
