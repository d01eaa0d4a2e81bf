package dev.ratelimit.kind.http;

/**
 * Gives all spellings of a path one form, by the steps of the Servlet specification's "URI Path
 * Canonicalization". The form starts with a slash and, unless it is the root, does not end in one.
 */
final class CanonicalPath {
  private CanonicalPath() {}

  /** Never throws: where a container would answer 400, this returns the nearest path. */
  static String of(String raw) {
    if (isCanonical(raw)) {
      return raw;
    }
    StringBuilder path = new StringBuilder(raw.length() + 1);
    for (int start = 0, end; start < raw.length(); start = end + 1) {
      end = segmentEnd(raw, start);
      String segment = decodeSegment(withoutParameters(raw.substring(start, end)));
      if (segment.equals("..")) {
        path.setLength(Math.max(0, path.lastIndexOf("/")));
      } else if (!segment.isEmpty() && !segment.equals(".")) {
        path.append('/').append(segment);
      }
    }
    return path.length() == 0 ? "/" : path.toString();
  }

  /** Decodes one segment. An escaped slash stays escaped, so that the segment stays one. */
  static String decodeSegment(String raw) {
    String segment = PercentCoding.decode(raw);
    return segment.indexOf('/') < 0 ? segment : segment.replace("%", "%25").replace("/", "%2F");
  }

  /** Returns the index after the segment that begins at {@code start}. */
  static int segmentEnd(String path, int start) {
    int slash = path.indexOf('/', start);
    return slash < 0 ? path.length() : slash;
  }

  private static String withoutParameters(String segment) {
    int semicolon = segment.indexOf(';');
    return semicolon < 0 ? segment : segment.substring(0, semicolon);
  }

  /** Spares most requests any allocation. It may say no of a path that is canonical. */
  private static boolean isCanonical(String path) {
    if (!path.startsWith("/")) {
      return false;
    }
    char previous = '/';
    for (int i = 1; i < path.length(); i++) {
      char c = path.charAt(i);
      if (c == '%' || c == ';' || (previous == '/' && (c == '/' || c == '.'))) {
        return false;
      }
      previous = c;
    }
    return previous != '/' || path.length() == 1;
  }
}
