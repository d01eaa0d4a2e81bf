package dev.ratelimit.rule;

import java.util.Locale;

/** The values of the setting {@code algorithm}. */
public enum Algorithm {
  SLIDING_WINDOW,
  SLIDING_LOG,
  FIXED_WINDOW,
  TOKEN_BUCKET,
  LEAKY_BUCKET;

  /** Returns the name that a rules file uses. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
