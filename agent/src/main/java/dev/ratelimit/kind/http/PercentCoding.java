package dev.ratelimit.kind.http;

import static java.nio.charset.StandardCharsets.UTF_8;

/** The {@code %41} escapes of URLs. */
final class PercentCoding {
  private PercentCoding() {}

  /** Decodes as UTF-8. A malformed escape stays as it is, and a malformed byte becomes U+FFFD. */
  static String decode(String text) {
    if (text.indexOf('%') < 0) {
      return text;
    }
    StringBuilder decoded = new StringBuilder(text.length());
    byte[] run = new byte[text.length() / 3];
    int at = 0;
    while (at < text.length()) {
      int length = 0;
      for (int escaped; (escaped = byteAt(text, at)) >= 0; at += 3) {
        run[length++] = (byte) escaped;
      }
      if (length > 0) {
        decoded.append(new String(run, 0, length, UTF_8));
      } else {
        decoded.append(text.charAt(at++));
      }
    }
    return decoded.toString();
  }

  /** Returns the byte escaped at an index, or a negative number if no escape starts there. */
  private static int byteAt(String text, int at) {
    if (at + 2 >= text.length() || text.charAt(at) != '%') {
      return -1;
    }
    return (hexDigit(text.charAt(at + 1)) << 4) | hexDigit(text.charAt(at + 2));
  }

  private static int hexDigit(char c) {
    return c < 128 ? Character.digit(c, 16) : -1;
  }
}
