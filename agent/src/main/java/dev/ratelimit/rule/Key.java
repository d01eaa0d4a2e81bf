package dev.ratelimit.rule;

import org.jspecify.annotations.Nullable;

/** A value that can be read from a call, such as {@code client-ip} or {@code arg0.customer.id}. */
public interface Key {
  /** Returns the key as a rules file spells it. */
  String name();

  /**
   * Returns the value, or null where the call lacks it. What the application throws is absorbed.
   */
  @Nullable String valueIn(Call call);

  /** Returns whether values may be secrets, which the log shows only as a hash. */
  boolean isSecret();

  /** Returns whether the values are addresses that a client cannot choose. */
  default boolean isAddress() {
    return false;
  }

  /**
   * Adds a value from a rules file in the way that this key is compared.
   *
   * @throws IllegalArgumentException with a message for the operator, if the key can never have it
   */
  default void expect(String text, Values values) {
    values.add(text);
  }

  /** Tests a call against values that {@link #expect} has added. */
  default boolean isAmong(Values values, Call call) {
    return values.contains(valueIn(call));
  }
}
