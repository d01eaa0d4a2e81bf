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
}
