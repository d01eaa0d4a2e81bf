package dev.ratelimit.kind.method;

import dev.ratelimit.rule.Glob;
import java.util.ArrayList;
import java.util.List;

/** What a signature has between its parentheses: types, and at most one {@code ..} for any more. */
final class Parameters {
  static final String ANY = "..";

  private static final int NO_GAP = -1;
  private static final String TYPE = "[\\p{javaJavaIdentifierPart}.*]+(\\[])*+";

  private final List<Glob> types = new ArrayList<>();
  private final int gap;

  /** Throws IllegalArgumentException, with the end of a sentence, at a bad list. */
  Parameters(String text) {
    int gapAt = NO_GAP;
    String erased = erase(text).trim();
    for (String part : erased.isEmpty() ? new String[0] : erased.split(",", -1)) {
      if (!part.trim().equals(ANY)) {
        types.add(parseType(part.trim()));
      } else if (gapAt == NO_GAP) {
        gapAt = types.size();
      } else {
        throw new IllegalArgumentException("has .. more than once");
      }
    }
    gap = gapAt;
  }

  boolean matches(List<String> typeNames) {
    int skipped = typeNames.size() - types.size();
    if (skipped < 0 || (skipped > 0 && gap == NO_GAP)) {
      return false;
    }
    for (int i = 0; i < types.size(); i++) {
      if (!isSpelling(types.get(i), typeNames.get(i < gap ? i : i + skipped))) {
        return false;
      }
    }
    return true;
  }

  boolean canHave(int index) {
    return gap != NO_GAP || index < types.size();
  }

  /** A type may be written without its package, and without the classes around it. */
  private static boolean isSpelling(Glob written, String typeName) {
    String name = typeName.replace('$', '.');
    int start = 0;
    do {
      if (written.matches(name, start, name.length())) {
        return true;
      }
      start = name.indexOf('.', start) + 1;
    } while (start > 0);
    return false;
  }

  private static Glob parseType(String written) {
    String type = written.replaceAll("\\s+", " ").replaceAll(" ?(\\.\\.\\.$|\\[ ?])", "[]");
    if (!type.matches(TYPE) || type.matches("\\..*|.*\\.[.\\[].*|.*\\.")) {
      throw new IllegalArgumentException(
          "has the parameter \"" + written + "\"; give only types, as in (String, int[], ..)");
    }
    return Glob.of(type.replace('$', '.'));
  }

  /** Drops type arguments, which the JVM does not know. */
  private static String erase(String text) {
    StringBuilder erased = new StringBuilder();
    int depth = 0;
    for (int i = 0; i < text.length() && depth >= 0; i++) {
      char c = text.charAt(i);
      if (c == '<' || c == '>') {
        depth += c == '<' ? 1 : -1;
      } else if (depth == 0) {
        erased.append(c);
      }
    }
    if (depth != 0) {
      throw new IllegalArgumentException("has a < or > without its partner");
    }
    return erased.toString();
  }
}
