package dev.ratelimit.discover;

import java.util.regex.Pattern;

/** Folds the paths of one endpoint into one pattern, as in {@code /orders/{id}/lines/{id2}}. */
final class PathTemplate {
  private static final int MOST_SEGMENTS = 10;
  private static final int LONGEST_WORD = 40;
  private static final Pattern WORD = Pattern.compile("(?!\\.+$)[\\p{L}\\p{N}._~:$-]++");
  private static final Pattern VERSION = Pattern.compile("[a-zA-Z]\\d|[vV]\\d{1,2}(?:\\.\\d)?");
  private static final Pattern HEX = Pattern.compile("[\\p{XDigit}-]{8,}+");

  private PathTemplate() {}

  /** Returns a valid pattern of bounded length that matches the path. */
  static String of(String canonicalPath) {
    StringBuilder template = new StringBuilder();
    int ids = 0;
    int segments = 0;
    for (String segment : canonicalPath.split("/", MOST_SEGMENTS + 2)) {
      if (segment.isEmpty()) {
        continue;
      }
      if (++segments > MOST_SEGMENTS) {
        return template + "/**";
      }
      template.append('/');
      if (isId(segment)) {
        template.append(++ids == 1 ? "{id}" : "{id" + ids + "}");
      } else {
        // In a pattern, ":id" is taken for a slip of "{id}".
        template.append(segment.startsWith(":") ? "%3A" + segment.substring(1) : segment);
      }
    }
    return segments == 0 ? "/" : template.toString();
  }

  /** Takes for an id whatever no programmer would have named a route, and so most tokens too. */
  private static boolean isId(String segment) {
    if (segment.length() > LONGEST_WORD || !WORD.matcher(segment).matches()) {
      return true;
    }
    long digits = segment.chars().filter(Character::isDigit).count();
    long letters = segment.chars().filter(Character::isLetter).count();
    if (digits == 0 || VERSION.matcher(segment).matches()) {
      return false;
    }
    return digits >= letters
        || digits >= 4
        || (digits >= 2 && segment.length() >= 16)
        || HEX.matcher(segment).matches();
  }
}
