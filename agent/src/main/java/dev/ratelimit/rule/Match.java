package dev.ratelimit.rule;

import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Which calls of its kind a rule is about. */
public interface Match {
  /** Tests a call of the kind that made this match. */
  boolean test(Call call);

  /** Says which calls these are, as in {@code POST requests to /login}. */
  String describe();

  /**
   * Returns the values of the settings that {@link MatchIndex} can go by. For each aspect that has
   * globs, a call that passes has a text with all the words of one of them.
   */
  default Map<Aspect, List<String>> globs() {
    return Collections.emptyMap();
  }
}
