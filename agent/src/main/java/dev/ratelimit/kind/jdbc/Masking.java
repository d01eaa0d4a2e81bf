package dev.ratelimit.kind.jdbc;

import java.util.Set;

/** Reduces SQL to its shape, so that texts that differ only in their values are equal. */
final class Masking {
  private static final Set<String> BEFORE_SIGN =
      Token.words("( , = < > + - * / select where and or between when then else");

  private Masking() {}

  /**
   * Returns the text with {@code ?} for each literal, {@code (?)} for each list of values after
   * {@code IN}, and one space for each run of white space and comments.
   */
  static String mask(String sql) {
    StringBuilder masked = new StringBuilder();
    Tokens tokens = new Tokens(sql);
    int list = -1; // Where the open IN list starts, for as long as it holds only values.
    while (tokens.inText()) {
      Token before = tokens.previous();
      Token token = tokens.take();
      if (token.start > before.end && masked.length() > 0) {
        masked.append(' ');
      }
      boolean sign = (token.is("-") || token.is("+")) && before.isIn(BEFORE_SIGN);
      if (sign && tokens.peek().type == Token.Type.NUMBER) {
        token = tokens.take();
      }
      if (token.is(")") && list >= 0) {
        masked.setLength(list);
        masked.append('?');
      }
      if (token.isLiteral()) {
        masked.append('?');
      } else {
        masked.append(sql, token.start, token.end);
      }
      if (token.is("(") && before.is("in")) {
        list = masked.length();
      } else if (!isPartOfList(token)) {
        list = -1;
      }
    }
    return masked.toString();
  }

  private static boolean isPartOfList(Token token) {
    return token.isLiteral() || token.type == Token.Type.VARIABLE || token.is(",") || token.is("null");
  }
}
