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
    SHUT(""),
    TOO_LARGE(", and this call alone costs more"),
    LINE_FULL(", and too many calls are waiting"),
    OWN_TIMEOUT(", and the call would time out waiting"),
    EVENT_LOOP(", and an event loop must not wait"),
    INTERRUPTED(", and the wait was interrupted"),
    CANCELLED(", and the wait was cancelled");

    private final String words;

    Reason(String words) {
      this.words = words;
    }
  }

  private final Rule rule;
  private final Reason reason;
  private final @Nullable Rate rate;
  private final long retryAfter;

  Refusal(Rule rule, Reason reason, @Nullable Rate rate, long retryAfter) {
    this.rule = rule;
    this.reason = reason;
    this.rate = rate;
    this.retryAfter = retryAfter;
  }

  public Rule rule() {
    return rule;
  }

  public Reason reason() {
    return reason;
  }

  /** Returns the limit that was reached, or null if it was the rule's concurrency. */
  public @Nullable Rate rate() {
    return rate;
  }

  public boolean retryCanHelp() {
    return reason != Reason.SHUT && reason != Reason.TOO_LARGE;
  }

  /** Returns the nanoseconds until every rule has room; 0 if that depends on other calls' ends. */
  public long retryAfter() {
    return retryAfter;
  }

  /** Returns, for example, {@code Rate limit "login" allows 5/min; try again in 12s}. */
  public String message() {
    StringBuilder message = new StringBuilder("Rate limit \"").append(rule.name());
    message.append("\" allows ");
    if (reason == Reason.SHUT) {
      message.append("no calls");
    } else if (rate != null) {
      message.append(Words.rate(rate));
    } else {
      message.append(rule.concurrency()).append(" at once");
    }
    message.append(reason.words);
    if (retryCanHelp()) {
      message.append("; try again ");
      message.append(retryAfter > 0 ? "in " + Words.duration(retryAfter) : "when a call has ended");
    }
    return message.toString();
  }
}
