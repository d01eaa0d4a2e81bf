package dev.ratelimit.rule;

import dev.ratelimit.limit.Rate;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A kind of call as a rules file sees it: how to match it, its keys and its defaults. A kind is
 * immutable, and one that logs is given the log by its constructor.
 */
public interface Kind {
  /** Returns the setting that selects this kind in a rule, as in {@code http-server}. */
  String name();

  /** Returns the names of the top-level settings that {@link #configuredBy} reads. */
  default List<String> topLevelSettings() {
    return Collections.emptyList();
  }

  /** Returns the kind that reads the rules of a file, given the top level of that file. */
  default Kind configuredBy(Setting file) {
    return this;
  }

  /**
   * Reads the value of the setting called {@link #name}. Mistakes are recorded on the setting, and
   * the result is then a match of whatever was valid, which is used only to look up keys.
   */
  Match match(Setting value);

  /**
   * Returns a key of the calls that a match selects, or null if this kind has none of that name.
   *
   * @param name as the file spells it, in any letter case
   * @param match a result of {@link #match}
   * @throws IllegalArgumentException with a message for the operator, if the name has a known form
   *     but cannot work, as with {@code path.id} where no path has {@code {id}}
   */
  @Nullable Key key(String name, Match match);

  /** Returns key names to suggest. A family of keys is written as in {@code header.NAME}. */
  List<String> keyNames();

  /**
   * Returns the key that counts a call which lacks its own, or null if such calls share a count.
   */
  default @Nullable Key fallbackKey() {
    return null;
  }

  /** Returns a key of an {@link Outcome} of this kind, as {@link #key} does. */
  default @Nullable Key outcomeKey(String name) {
    return OutcomeKeys.ofHttp(name);
  }

  /** Returns the names of outcome keys to suggest. */
  default List<String> outcomeKeyNames() {
    return Arrays.asList("status", "response.NAME", OutcomeKeys.EXCEPTION);
  }

  /**
   * Returns how to find the call of this kind that the current thread is serving, or null if {@code
   * request.KEY} is not about this kind.
   */
  default @Nullable Supplier<? extends @Nullable Call> served() {
    return null;
  }

  /** Reads a rule's {@code reject} and {@code headers}. Returns null for the usual refusal. */
  default @Nullable Answer answer(Setting rule) {
    rule.get("reject").hasNoEffect("on " + name() + " calls; it is for http-server and method");
    rule.get("headers").hasNoEffect("on " + name() + " calls; it is for http-server");
    return null;
  }

  /** Returns whether calls go to a server that may ask for a pause. */
  default boolean pauses() {
    return false;
  }

  /** Returns the algorithm of a rule that names none. There is at least one rate. */
  default Algorithm defaultAlgorithm(List<Rate> rates) {
    return Algorithm.SLIDING_WINDOW;
  }

  /** Returns how the calls of a rule wait where it sets neither max-wait nor max-waiting. */
  Waiting defaultWaiting();
}
