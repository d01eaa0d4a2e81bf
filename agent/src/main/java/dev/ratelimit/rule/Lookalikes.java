package dev.ratelimit.rule;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The characters that a web page, a word processor or an input method slips into a rules file. */
final class Lookalikes {
  /** Hints for wrapping and direction. The joiners are not among them, as they spell words. */
  private static final Pattern INVISIBLE =
      Pattern.compile("[\\u00AD\\u200B\\u200E\\u200F\\u202A-\\u202E\\u2060\\u2066-\\u2069\\uFEFF]");

  private static final Pattern NO_BREAK_SPACE = Pattern.compile("[\\u00A0\\u2007\\u202F]");
  private static final Pattern TYPESET_HYPHEN = Pattern.compile("[\\u2010\\u2011]");

  /** Finds quoted text and comments, in its group, and the invisible characters between them. */
  private static final Pattern KEPT_OR_INVISIBLE =
      Pattern.compile(
          "(\"{3}(?s:.*?)(?:\"{3,}|\\z)|\"(?:[^\"\\\\\\n]|\\\\.)*+\"?|(?:#|//)[^\\n]*+)|"
              + INVISIBLE);

  /** What a word processor makes of a typed hyphen or apostrophe. A value may also mean them. */
  private static final Pattern AUTOCORRECTED = Pattern.compile("[\\u2013\\u2014\\u2019\\u2212]");

  private static final char FULL_WIDTH_OFFSET = 0xFEE0;
  private static final char MINUS_SIGN = 0x2212;

  private Lookalikes() {}

  /** Returns a value as its writer saw it, without the space around it. */
  static String asSeen(String value) {
    String visible = INVISIBLE.matcher(value).replaceAll("");
    String spaced = NO_BREAK_SPACE.matcher(visible).replaceAll(" ");
    return trimmed(TYPESET_HYPHEN.matcher(spaced).replaceAll("-"));
  }

  /** Returns a file's text without the invisible characters that stand outside quotes. */
  static String withoutStrays(String hocon) {
    return KEPT_OR_INVISIBLE.matcher(hocon).replaceAll("$1");
  }

  /** Returns what a value has that callers probably spell in another way, or null. */
  static @Nullable String oddityIn(String value) {
    Matcher odd = AUTOCORRECTED.matcher(value);
    if (odd.find()) {
      char typed = value.charAt(odd.start());
      char meant = asciiFor(typed) == '-' ? '-' : '\'';
      return String.format(
          Locale.ROOT, "U+%04X, which does not match the ASCII %c", (int) typed, meant);
    }
    // The tables of the normalizer are slow to load, and ASCII has no need of them.
    return US_ASCII.newEncoder().canEncode(value)
            || Normalizer.isNormalized(value, Normalizer.Form.NFC)
        ? null
        : "an accent apart from its letter, which does not match the letter as it is usually typed";
  }

  /** Returns a value without the space and the invisible characters around it. */
  static String trimmed(String value) {
    int start = 0;
    int end = value.length();
    while (start < end && isBlank(value.charAt(start))) {
      start++;
    }
    while (start < end && isBlank(value.charAt(end - 1))) {
      end--;
    }
    return value.substring(start, end);
  }

  /** Returns a message that also names the first stand-in for ASCII that it quotes, if any. */
  static String explainedIn(String message) {
    for (int i = 0; i < message.length(); i++) {
      char typed = message.charAt(i);
      char meant = asciiFor(typed);
      if (meant != typed) {
        return String.format(
            Locale.ROOT, "%s (%c is U+%04X, not the ASCII %c)", message, typed, (int) typed, meant);
      }
    }
    return message;
  }

  private static boolean isBlank(char c) {
    return c <= ' '
        || Character.isSpaceChar(c)
        || (c > '~' && INVISIBLE.matcher(String.valueOf(c)).matches());
  }

  private static char asciiFor(char c) {
    if (c >= '!' + FULL_WIDTH_OFFSET && c <= '~' + FULL_WIDTH_OFFSET) {
      return (char) (c - FULL_WIDTH_OFFSET);
    }
    if (Character.isDigit(c)) {
      return Character.forDigit(Character.digit(c, 10), 10);
    }
    return c == MINUS_SIGN || Character.getType(c) == Character.DASH_PUNCTUATION ? '-' : c;
  }
}
