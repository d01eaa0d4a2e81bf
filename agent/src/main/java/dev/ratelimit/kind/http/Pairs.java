package dev.ratelimit.kind.http;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@code name=value} pairs from raw text. Asking a container for a parameter instead would
 * consume the request's body.
 */
enum Pairs {
  QUERY('&', text -> PercentCoding.decode(text.replace('+', ' '))),
  COOKIES(';', text -> unquote(text.trim()));

  private final char separator;

  @SuppressWarnings("ImmutableEnumChecker") // Both functions are pure.
  private final UnaryOperator<String> decoder;

  Pairs(char separator, UnaryOperator<String> decoder) {
    this.separator = separator;
    this.decoder = decoder;
  }

  /** Returns the first value of that name, which is the one an application gets, or null. */
  @Nullable String first(String name, @Nullable String text) {
    if (text == null) {
      return null;
    }
    for (int start = 0, end; start < text.length(); start = end + 1) {
      end = indexOf(separator, text, start, text.length());
      int equals = indexOf('=', text, start, end);
      if (decoder.apply(text.substring(start, equals)).equals(name)) {
        return equals == end ? "" : decoder.apply(text.substring(equals + 1, end));
      }
    }
    return null;
  }

  /** Returns {@code end} if the character is not before it. */
  private static int indexOf(char wanted, String text, int start, int end) {
    int at = start;
    while (at < end && text.charAt(at) != wanted) {
      at++;
    }
    return at;
  }

  private static String unquote(String text) {
    boolean quoted = text.length() >= 2 && text.startsWith("\"") && text.endsWith("\"");
    return quoted ? text.substring(1, text.length() - 1) : text;
  }
}
