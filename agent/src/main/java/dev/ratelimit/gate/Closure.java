package dev.ratelimit.gate;

/** A refusal that holds for every call of a key before a certain time. */
final class Closure {
  private final Refusal first;
  private final long firstAt;
  private final long until;

  Closure(Refusal first, long firstAt, long until) {
    this.first = first;
    this.firstAt = firstAt;
    this.until = until;
  }

  /** Returns whether it still holds, under the version of the rule that is now at work. */
  boolean holds(Limiter limiter, long now) {
    return now < until && first.rule() == limiter.rule();
  }

  long retryAt() {
    return firstAt + first.retryAfter();
  }

  Refusal repeat(long now) {
    return first.withRetryAfter(retryAt() - now);
  }
}
