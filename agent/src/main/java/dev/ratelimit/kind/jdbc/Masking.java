package dev.ratelimit.kind.jdbc;

import java.util.Set;

/** Reduces SQL to its shape, so that texts that differ only in their values are equal. */
final class Masking {
  private static final Set<String> BEFORE_SIGN =
      Token.words(
          "( , = < > + - * / select distinct where having on and or not between when then else");
  private static final Set<String> BEFORE_VALUE = Token.words("= < > like");
  private static final Set<String> AFTER_ROWS = Token.words("as on returning select ;");
  private static final int NO_LIST = -1;

  private final String sql;
  private final Tokens tokens;
  private final StringBuilder masked = new StringBuilder();

  /** Where the open IN list starts, for as long as it holds only values. */
  private int list = NO_LIST;

  private boolean inRows;
  private boolean identified;

  private Masking(String sql) {
    this.sql = sql;
    this.tokens = new Tokens(sql);
  }

  /**
   * Returns the text with {@code ?} for each literal, {@code (?)} for each list of values after
   * {@code IN}, and one space for each run of white space and comments.
   */
  static String mask(String sql) {
    Masking masking = new Masking(sql);
    while (masking.tokens.inText()) {
      masking.appendNext();
    }
    return masking.masked.toString();
  }

  private void appendNext() {
    Token before = tokens.previous();
    Token token = tokens.take();
    if (token.start > before.end && masked.length() > 0) {
      masked.append(' ');
    }
    boolean sign = (token.is("-") || token.is("+")) && before.isIn(BEFORE_SIGN);
    if (sign && tokens.peek().sort == Token.Sort.NUMBER) {
      token = tokens.take();
    }
    if (token.is(")") && list != NO_LIST) {
      masked.setLength(list);
      masked.append('?');
    }
    // Oracle's IDENTIFIED BY takes a password without quotes.
    boolean value = token.isLiteral() || isDoubleQuotedValue(before, token) || identified;
    if (value) {
      masked.append('?');
    } else {
      masked.append(sql, token.start, token.end);
    }
    if (token.is("(") && before.is("in")) {
      list = masked.length();
    } else if (!value && token.sort != Token.Sort.VARIABLE && !token.is(",") && !token.is("null")) {
      list = NO_LIST;
    }
    inRows = token.is("values") || (inRows && !token.isIn(AFTER_ROWS));
    identified = token.is("by") && before.is("identified");
  }

  /** MySQL and SQLite allow "text". Masking a column by mistake costs less than showing a value. */
  private boolean isDoubleQuotedValue(Token before, Token token) {
    return sql.charAt(token.start) == '"'
        && (inRows || list != NO_LIST || before.isIn(BEFORE_VALUE))
        && !before.is(".")
        && !tokens.peek().is(".")
        && !tokens.peek().is("(");
  }
}
