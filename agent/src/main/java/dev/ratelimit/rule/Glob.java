package dev.ratelimit.rule;

/**
 * A pattern for a whole text, in which {@code *} stands for any characters or none. Every other
 * character stands for itself. Matching reads the text once and allocates nothing.
 */
public final class Glob {
  private final String pattern;
  private final boolean ignoresCase;
  private final String[] literals;

  /** For each literal, the Knuth-Morris-Pratt table of where a failed search resumes. */
  private final int[][] resumptions;

  private Glob(String pattern, boolean ignoresCase) {
    this.pattern = pattern;
    this.ignoresCase = ignoresCase;
    this.literals = pattern.split("\\*+", -1);
    this.resumptions = new int[literals.length][];
    for (int i = 0; i < literals.length; i++) {
      String literal = literals[i];
      resumptions[i] = new int[literal.length() + 1];
      for (int end = 1; end < literal.length(); end++) {
        resumptions[i][end + 1] = advance(i, resumptions[i][end], literal.charAt(end));
      }
    }
  }

  public static Glob of(String pattern) {
    return new Glob(pattern, false);
  }

  public static Glob ignoringCase(String pattern) {
    return new Glob(pattern, true);
  }

  public boolean matches(String text) {
    return matches(text, 0, text.length());
  }

  /** Tests the part of a text from {@code start} up to, but without, {@code end}. */
  public boolean matches(String text, int start, int end) {
    int last = literals.length - 1;
    int from = start + literals[0].length();
    if (last == 0) {
      return from == end && standsAt(literals[0], text, start);
    }
    int to = end - literals[last].length();
    if (from > to || !standsAt(literals[0], text, start) || !standsAt(literals[last], text, to)) {
      return false;
    }
    for (int i = 1; i < last; i++) {
      for (int matched = 0; matched < literals[i].length(); from++) {
        if (from == to) {
          return false;
        }
        matched = advance(i, matched, text.charAt(from));
      }
    }
    return true;
  }

  /** Returns the pattern as it was written. */
  @Override
  public String toString() {
    return pattern;
  }

  private boolean standsAt(String literal, String text, int offset) {
    return ignoresCase
        ? text.regionMatches(true, offset, literal, 0, literal.length())
        : text.startsWith(literal, offset);
  }

  /** Returns how much of a literal is matched after one more character. */
  private int advance(int literal, int matched, char next) {
    while (!same(literals[literal].charAt(matched), next)) {
      if (matched == 0) {
        return 0;
      }
      matched = resumptions[literal][matched];
    }
    return matched + 1;
  }

  private boolean same(char a, char b) {
    return a == b || (ignoresCase && LetterCase.fold(a) == LetterCase.fold(b));
  }
}
