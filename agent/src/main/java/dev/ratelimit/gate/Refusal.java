package dev.ratelimit.gate;

import dev.ratelimit.limit.Rate;
import dev.ratelimit.rule.Rule;
import dev.ratelimit.rule.Words;
import org.jspecify.annotations.Nullable;

/** Why a call may not go, and when to try again. */
public final class Refusal {
  /** What kept the call from going, or from waiting any longer. */
  public enum Reason {
    LIMIT(""),
    SHUT("allows no calls"),
    BREAKER_OPEN("has opened its circuit breaker, as too many calls failed"),
    PAUSED("is pausing, as the server asked with Retry-After"),
    STORE_DOWN("cannot reach Redis, and on-failure is reject"),
    BLOCKED("this key is blocked for having gone over its limit"),
    TOO_LARGE("this call alone costs more"),
    LINE_FULL("too many calls are waiting"),
    OWN_TIMEOUT("the call would time out waiting"),
    EVENT_LOOP("an event loop must not wait"),
    INTERRUPTED("the wait was interrupted"),
    CANCELLED("the wait was cancelled");

    private final String words;

    Reason(String words) {
      this.words = words;
    }

    boolean canBeWaitedOut() {
      return this == LIMIT || this == PAUSED;
    }

    /** Returns whether the words stand without what the rule allows. */
    private boolean tellsAll() {
      return this == SHUT || this == BREAKER_OPEN || this == PAUSED || this == STORE_DOWN;
    }
  }

  private final Rule rule;
  private final Reason reason;
  private final @Nullable Rate rate;
  private final int concurrency;
  private final long retryAfter;

  Refusal(Rule rule, Reason reason, @Nullable Rate rate, int concurrency, long retryAfter) {
    this.rule = rule;
    this.reason = reason;
    this.rate = rate;
    this.concurrency = concurrency;
    this.retryAfter = retryAfter;
  }

  Refusal withRetryAfter(long nanos) {
    return new Refusal(rule, reason, rate, concurrency, nanos);
  }

  public Rule rule() {
    return rule;
  }

  public Reason reason() {
    return reason;
  }

  /** Returns the key's tightest limit, or null if it has none or concurrency was the cause. */
  public @Nullable Rate rate() {
    return rate;
  }

  /** Returns the most calls of the key in progress at once, or {@link Rule#UNLIMITED}. */
  public int concurrency() {
    return concurrency;
  }

  public boolean retryCanHelp() {
    return (reason != Reason.SHUT && reason != Reason.TOO_LARGE) || retryAfter > 0;
  }

  /** Returns the nanoseconds until every rule has room; 0 if that depends on other calls' ends. */
  public long retryAfter() {
    return retryAfter;
  }

  /** Returns, for example, {@code Rate limit "login" allows 5/min; try again in 12s}. */
  public String message() {
    String message = "Rate limit \"" + rule.name() + "\" " + cause();
    if (!retryCanHelp()) {
      return message;
    }
    return message
        + "; try again "
        + (retryAfter > 0 ? "in " + Words.duration(retryAfter) : "when a call has ended");
  }

  private String cause() {
    if (reason.tellsAll()) {
      return reason.words;
    }
    String state;
    if (rate != null) {
      state = "allows " + Words.rate(rate);
    } else if (concurrency != Rule.UNLIMITED) {
      state = "allows " + concurrency + " at once";
    } else {
      state = Reason.PAUSED.words;
    }
    return reason == Reason.LIMIT ? state : state + ", and " + reason.words;
  }
}
