package dev.ratelimit.rule;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a rule counts apart, and what a call costs. No method throws, whatever the call. */
public interface Counting {
  /** The key of every call under a rule without one, and of calls that lack theirs. */
  String SHARED = "";

  boolean isKeyed();

  /**
   * Returns whether the key, the cost or a condition looks at the call. If not, they read at most
   * its size, and a hook need not gather anything else.
   */
  boolean readsCall();

  /** Returns whether the cost depends on more than the call's size. */
  default boolean costReadsCall() {
    return readsCall();
  }

  /** Returns whether the key, the cost or a condition uses that key, or one of that family. */
  boolean uses(String keyName);

  /** Returns the keys that the key, the cost and the conditions use. */
  default List<Key> keysUsed() {
    return Collections.emptyList();
  }

  /** Returns a text that two calls share only if their keys are equal. Its length is bounded. */
  String keyOf(Call call);

  /** Returns the first alternative of a key that has one part. */
  default @Nullable Key leadingKey() {
    return null;
  }

  /**
   * Returns the key of a call whose {@link #leadingKey} has this value, as an operator types it.
   */
  default String keyOfLeading(String value) {
    return value;
  }

  /** Returns whether {@link #keyOf} leaves this value of the {@link #leadingKey} as it is. */
  static boolean isOwnKey(String value) {
    return KeyedCounting.isOwnKey(value);
  }

  /** Returns a result of {@link #keyOf} for the log, with values that may be secrets hashed. */
  String show(String key);

  /** Returns a result of {@link #keyOf} with all its values in clear. */
  String reveal(String key);

  /** Returns whether an operator means this key: by one of its values, or as it was shown. */
  boolean isMeantBy(String key, String text);

  /** Returns the key as the rule spells it, which is empty where it has none. */
  String keyName();

  /** Returns from 1 to {@link dev.ratelimit.limit.Limit#MAX_COST}. */
  long costOf(Call call);

  int maxKeys();

  /** Returns how many calls have lacked the key, or a part of it, since the file was last read. */
  default long callsLackingKey() {
    return 0;
  }
}
