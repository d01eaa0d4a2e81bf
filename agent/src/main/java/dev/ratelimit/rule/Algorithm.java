package dev.ratelimit.rule;

import static java.util.stream.Collectors.toList;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The values of the setting {@code algorithm}. */
public enum Algorithm {
  SLIDING_WINDOW,
  SLIDING_LOG,
  FIXED_WINDOW,
  TOKEN_BUCKET,
  LEAKY_BUCKET;

  static Algorithm named(String text) {
    List<String> names = Arrays.stream(values()).map(Algorithm::toString).collect(toList());
    return values()[names.indexOf(Spelling.oneOf("algorithm", text, names))];
  }

  /** Returns the name that a rules file uses. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
