package dev.ratelimit.rule;

import dev.ratelimit.limit.Limit;
import java.util.Collections;
import java.util.List;

/** What an override allows its keys. */
public final class Allowance {
  /** {@code unlimited}, which lifts the rule's other policies too. */
  public static final Allowance EXEMPT =
      new Allowance(Collections.emptyList(), Rule.UNLIMITED, false);

  public final List<Limit> limits;

  /** The most calls in progress at once, or {@link Rule#UNLIMITED}. */
  public final int concurrency;

  /** Whether the concurrency is only a ceiling for one that the agent finds by itself. */
  public final boolean adaptive;

  /** Makes an allowance. */
  public Allowance(List<Limit> limits, int concurrency, boolean adaptive) {
    this.limits = limits;
    this.concurrency = concurrency;
    this.adaptive = adaptive;
  }
}
