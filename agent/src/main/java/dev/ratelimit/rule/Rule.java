package dev.ratelimit.rule;

import dev.ratelimit.limit.Limit;
import java.util.List;

/** Which calls, counted per what, and how many, with every default filled in. It is immutable. */
public final class Rule {
  /** A wait without end, in place of a number of nanoseconds. */
  public static final long FOREVER = Long.MAX_VALUE;

  /** The {@link #concurrency} of a rule that sets none. */
  public static final int UNLIMITED = Integer.MAX_VALUE;

  private final String name;
  private final Match match;
  private final Counting counting;
  private final List<Limit> limits;
  private final int concurrency;
  private final Waiting waiting;
  private final boolean dryRun;
  private final Policies policies;
  private final String description;

  /** Makes a rule that its name describes. Each parameter is explained at its accessor. */
  public Rule(
      String name,
      Match match,
      Counting counting,
      List<Limit> limits,
      int concurrency,
      Waiting waiting,
      boolean dryRun) {
    this(name, match, counting, limits, concurrency, waiting, dryRun, new Policies(), name);
  }

  Rule(
      String name,
      Match match,
      Counting counting,
      List<Limit> limits,
      int concurrency,
      Waiting waiting,
      boolean dryRun,
      Policies policies,
      String description) {
    this.name = name;
    this.match = match;
    this.counting = counting;
    this.limits = limits;
    this.concurrency = concurrency;
    this.waiting = waiting;
    this.dryRun = dryRun;
    this.policies = policies;
    this.description = description;
  }

  public String name() {
    return name;
  }

  /** Returns which calls. Its class tells the kind. */
  public Match match() {
    return match;
  }

  public Counting counting() {
    return counting;
  }

  /** Returns the limits, which must all hold. One of 0 permits refuses every call. */
  public List<Limit> limits() {
    return limits;
  }

  /** Returns the most calls in progress at once, per key. */
  public int concurrency() {
    return concurrency;
  }

  public Waiting waiting() {
    return waiting;
  }

  public boolean dryRun() {
    return dryRun;
  }

  public Policies policies() {
    return policies;
  }

  /** Returns one line of plain words that starts with the name and says what the rule does. */
  public String describe() {
    return description;
  }
}
