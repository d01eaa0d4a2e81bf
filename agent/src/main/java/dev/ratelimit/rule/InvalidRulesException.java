package dev.ratelimit.rule;

import java.util.Collections;
import java.util.List;

/** A rules file cannot be used. */
public final class InvalidRulesException extends Exception {
  private static final long serialVersionUID = 1L;

  private final List<String> problems;

  /** Makes the exception. See {@link #problems}. */
  public InvalidRulesException(List<String> problems) {
    super(String.join("\n", problems));
    this.problems = Collections.unmodifiableList(problems);
  }

  /**
   * Returns one line for each problem, as {@code FILE:LINE: what is wrong}. A file that cannot be
   * read at all has no LINE.
   */
  public List<String> problems() {
    return problems;
  }
}
