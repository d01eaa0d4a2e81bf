package dev.ratelimit.rule;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Answers a misspelt name with the nearest valid one. */
public final class Spelling {
  private static final int LONGEST_NAME = 64;

  private Spelling() {}

  /**
   * Returns a message such as {@code unknown setting "limt"; did you mean "limit"?}. Where no valid
   * name is near, it lists them all.
   */
  public static String unknown(String what, String name, Collection<String> valid) {
    String nearest = nearest(name, valid);
    String start = "unknown " + what + " \"" + name + "\"; ";
    return nearest == null
        ? start + "use one of " + String.join(", ", valid)
        : start + "did you mean \"" + nearest + "\"?";
  }

  /**
   * Returns the valid name that equals a text apart from letter case.
   *
   * @throws IllegalArgumentException with the message of {@link #unknown}, if there is none
   */
  public static String oneOf(String what, String name, Collection<String> valid) {
    for (String candidate : valid) {
      if (candidate.equalsIgnoreCase(name)) {
        return candidate;
      }
    }
    throw new IllegalArgumentException(unknown(what, name, valid));
  }

  /** Returns the valid names that are near a text, nearest first. */
  public static List<String> allNear(String name, Collection<String> valid) {
    String typed = LetterCase.fold(name);
    List<String> near = new ArrayList<>(valid);
    near.removeIf(candidate -> !isNear(name, candidate));
    near.sort(
        Comparator.comparingInt((String each) -> distance(typed, LetterCase.fold(each)))
            .thenComparing(Comparator.naturalOrder()));
    return near;
  }

  static boolean isNear(String name, String valid) {
    return nearest(name, Collections.singleton(valid)) != null;
  }

  /** Returns whether at most that many slips, letter case aside, turn a name into a valid one. */
  static boolean isWithin(int slips, String name, String valid) {
    return Math.abs(name.length() - valid.length()) <= slips
        && distance(LetterCase.fold(name), LetterCase.fold(valid)) <= slips;
  }

  static @Nullable String nearest(String name, Collection<String> valid) {
    if (name.length() > LONGEST_NAME) {
      return null;
    }
    String typed = LetterCase.fold(name);
    String nearest = null;
    int least = Math.max(1, typed.length() / 3) + 1;
    for (String candidate : valid) {
      if (Math.abs(candidate.length() - typed.length()) >= least) {
        continue;
      }
      int distance = distance(typed, LetterCase.fold(candidate));
      if (distance < least) {
        least = distance;
        nearest = candidate;
      }
    }
    return nearest;
  }

  /** Counts the insertions, deletions, changes and swaps of neighbours between two texts. */
  private static int distance(String a, String b) {
    int[][] edits = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          edits[i][j] = i + j;
          continue;
        }
        int change = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        edits[i][j] = Math.min(change, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
        }
      }
    }
    return edits[a.length()][b.length()];
  }
}
