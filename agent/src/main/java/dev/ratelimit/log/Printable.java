package dev.ratelimit.log;

/** Keeps users' text from forging a line, or from steering the terminal that shows it. */
public final class Printable {
  private Printable() {}

  /** Returns the text with control, formatting and line-breaking characters as Java escapes. */
  public static String of(String text) {
    StringBuilder printable = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      int type = Character.getType(c);
      if (type == Character.CONTROL
          || type == Character.FORMAT
          || type == Character.LINE_SEPARATOR
          || type == Character.PARAGRAPH_SEPARATOR) {
        printable.append(escape(c));
      } else {
        printable.append(c);
      }
    }
    return printable.toString();
  }

  /**
   * Escapes all but printable ASCII, so that a quoted text of JSON or HOCON survives any locale.
   */
  public static String ascii(String text) {
    StringBuilder ascii = new StringBuilder(text.length());
    text.chars().forEach(c -> ascii.append(c < ' ' || c > '~' ? escape(c) : (char) c));
    return ascii.toString();
  }

  private static String escape(int c) {
    return "\\u" + Integer.toHexString(0x10000 | c).substring(1);
  }
}
