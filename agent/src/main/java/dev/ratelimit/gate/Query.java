package dev.ratelimit.gate;

import dev.ratelimit.limit.Limit;
import dev.ratelimit.rule.Rule;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a JVM asks of the {@link SharedStore} about one key of one rule. */
public final class Query {
  /** What is to be done. */
  public enum Action {
    TAKE,
    REFUND,
    BLOCK
  }

  public final Action action;
  public final Rule rule;
  public final String key;
  public final List<Limit> limits;

  /** The permits to take or give back, which may be none, or the nanoseconds to block for. */
  public final long amount;

  /** The most permits to take beyond that, as a batch. */
  public long extra;

  /** Whether the call has waited for this key. */
  public boolean waited;

  /** Whether a take begins, or a refund ends, a call that may yet be refunded. */
  public boolean awaited;

  /** The {@link Answer#at} of the take to refund, or the one that {@link #known} comes from. */
  public long at;

  /** Per limit, the permits that were known to be in use, in case the store has lost them. */
  public final double[] known;

  /** Per limit, the permits in use that were taken without asking. */
  public final double[] untold;

  public volatile @Nullable Answer answer;

  /** Makes a query with nothing but these. */
  public Query(Action action, Rule rule, String key, List<Limit> limits, long amount) {
    this.action = action;
    this.rule = rule;
    this.key = key;
    this.limits = limits;
    this.amount = amount;
    this.known = new double[limits.size()];
    this.untold = new double[limits.size()];
  }

  /** Returns the query that gives back permits which were granted for this key at that time. */
  public Query refund(long takenAt, long permits) {
    Query refund = new Query(Action.REFUND, rule, key, limits, permits);
    refund.at = takenAt;
    refund.awaited = awaited;
    return refund;
  }
}
