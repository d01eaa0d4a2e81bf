package dev.ratelimit.gate;

import dev.ratelimit.limit.Rate;

/** Says that a limit admits no call of a key before a certain time. */
final class Closure {
  final Terms terms;
  final Rate rate;
  final long until;

  Closure(Terms terms, Rate rate, long until) {
    this.terms = terms;
    this.rate = rate;
    this.until = until;
  }
}
