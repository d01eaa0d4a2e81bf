package dev.ratelimit.rule;

import java.util.regex.Pattern;

/**
 * Other tools read {@code "!a"} as all but a, and {@code "a, b"} as a list. Here each is one value,
 * which would seldom match and so would quietly turn a rule off.
 */
public final class ForeignSyntax {
  /** A comma, a bar, and the commas of Arabic, Chinese and Japanese. */
  private static final String BETWEEN = ",|\\u060C\\u3001\\uFF0C";

  private static final String WORD = "[^ " + BETWEEN + "]++";
  private static final Pattern LIST =
      Pattern.compile(WORD + "(?: *+[" + BETWEEN + "] *+" + WORD + ")++");

  private ForeignSyntax() {}

  /** Throws IllegalArgumentException at either form. It is for values that cannot have them. */
  public static void refuse(String text) {
    refuseNegation(text);
    refuseList(text);
  }

  /** Throws IllegalArgumentException at words with commas or bars between them. */
  public static void refuseList(String text) {
    if (isList(text)) {
      throw new IllegalArgumentException(
          '"' + text + "\" looks like several values; write a list, as in [\"a\", \"b\"]");
    }
  }

  /** Throws IllegalArgumentException at a leading exclamation mark. */
  public static void refuseNegation(String text) {
    if (isNegation(text)) {
      throw new IllegalArgumentException(
          "the ! in \"" + text + "\" negates nothing; leave calls out with unless { KEY = VALUE }");
    }
  }

  static boolean isList(String text) {
    return LIST.matcher(text).matches();
  }

  static boolean isNegation(String text) {
    return text.startsWith("!");
  }
}
