package dev.ratelimit.rule;

/**
 * Changes letter case one character at a time, which takes linear time. {@link String#toLowerCase}
 * and {@link String#toUpperCase} take quadratic time on a run of the letters that they treat
 * specially, such as the dotted capital I, the sigma and the sharp s.
 */
public final class LetterCase {
  private LetterCase() {}

  /** Returns one lower-case form for all texts that differ only in letter case, in any language. */
  public static String fold(String text) {
    int at = 0;
    while (at < text.length() && fold(text.charAt(at)) == text.charAt(at)) {
      at++;
    }
    if (at == text.length()) {
      return text;
    }
    char[] folded = text.toCharArray();
    for (; at < folded.length; at++) {
      folded[at] = fold(folded[at]);
    }
    return new String(folded);
  }

  static char fold(char c) {
    if (c < 128) {
      return c >= 'A' && c <= 'Z' ? (char) (c - 'A' + 'a') : c;
    }
    return Character.toLowerCase(Character.toUpperCase(c));
  }

  /** Returns a text in capitals, and allocates nothing if it already is. */
  public static String upper(String text) {
    int at = 0;
    while (at < text.length() && Character.toUpperCase(text.charAt(at)) == text.charAt(at)) {
      at++;
    }
    if (at == text.length()) {
      return text;
    }
    char[] capitals = text.toCharArray();
    for (; at < capitals.length; at++) {
      capitals[at] = Character.toUpperCase(capitals[at]);
    }
    return new String(capitals);
  }
}
