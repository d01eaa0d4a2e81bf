package dev.ratelimit.gate;

import dev.ratelimit.rule.Rule;

/** A refusal that holds for every call of a key before a certain time. */
final class Closure {
  private final Refusal first;
  private final Rule rule;
  private final long firstAt;
  private final long until;

  Closure(Refusal first, long firstAt, long until) {
    this.first = first;
    this.rule = first.rule();
    this.firstAt = firstAt;
    this.until = until;
  }

  /** Returns whether it still holds, if that version of the rule is at work. */
  boolean holds(Rule atWork, long now) {
    return now < until && rule == atWork;
  }

  long retryAt() {
    return firstAt + first.retryAfter();
  }

  Refusal repeat(long now) {
    return first.withRetryAfter(retryAt() - now);
  }
}
