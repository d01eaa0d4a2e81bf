package dev.ratelimit.rule;

/** What a rule's {@code reject} gives a refused call. Each {@link Kind} has its own. */
public interface Answer {
  /** Returns words to follow "refused", as in {@code " with status 503"}, or nothing. */
  String describe();
}
