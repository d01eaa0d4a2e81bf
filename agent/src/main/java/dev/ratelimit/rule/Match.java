package dev.ratelimit.rule;

/** Which calls of its kind a rule is about. */
public interface Match {
  /** Tests a call of the kind that made this match. */
  boolean test(Call call);

  /** Says which calls these are, as in {@code POST requests to /login}. */
  String describe();
}
