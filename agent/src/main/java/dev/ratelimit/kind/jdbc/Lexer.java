package dev.ratelimit.kind.jdbc;

import dev.ratelimit.kind.jdbc.Token.Sort;
import java.util.Set;

/**
 * Splits SQL into tokens in linear time and constant space, dropping comments. It accepts any text.
 *
 * <p>The dialect is not known, so where dialects disagree the lexer takes the reading under which
 * the text is well formed.
 */
final class Lexer {
  private static final Set<String> STRING_PREFIXES = Token.words("b e n x");
  private static final Set<String> BEFORE_NAME = Token.words("from into join select table update");

  private final String sql;
  private final boolean backslashEscapes;
  private int at;
  private Token last = Token.NONE;
  private int openArrays;
  private boolean commentsNest = true;
  private boolean inExecutableComment;
  private boolean unclosed;

  private Lexer(String sql, boolean backslashEscapes) {
    this.sql = sql;
    this.backslashEscapes = backslashEscapes;
  }

  static Lexer of(String sql) {
    boolean ambiguous = sql.contains("\\'") || sql.contains("\\\"");
    return new Lexer(sql, ambiguous && !new Lexer(sql, false).isWellFormed());
  }

  /** Read the standard way, MySQL's {@code \'} leaves a string open or a backslash outside one. */
  private boolean isWellFormed() {
    for (Token token = next(); token.sort != Sort.END; token = next()) {
      if (token.is("\\")) {
        return false;
      }
    }
    return !unclosed;
  }

  /** Returns the next token, and at the end of the text {@link Token#NONE} for ever. */
  Token next() {
    while (skipBlank()) {}
    if (at >= sql.length()) {
      return Token.NONE;
    }
    int start = at;
    Sort sort = scan(sql.charAt(at++));
    last = new Token(sort, sql, start, at);
    return last;
  }

  private boolean skipBlank() {
    if (at >= sql.length()) {
      return false;
    }
    char c = sql.charAt(at);
    if (c <= ' ' || c == '\uFEFF' || Character.isSpaceChar(c)) {
      at++;
    } else if (((c == '-' || c == '/') && charAt(at + 1) == c) || (c == '#' && isHashComment())) {
      while (at < sql.length() && sql.charAt(at) != '\n' && sql.charAt(at) != '\r') {
        at++;
      }
    } else if (c == '/' && charAt(at + 1) == '*') {
      skipBlockComment();
    } else if (inExecutableComment && sql.startsWith("*/", at)) {
      inExecutableComment = false;
      at += 2;
    } else {
      return false;
    }
    return true;
  }

  /** Tells MySQL's comment from SQL Server's {@code #table} and PostgreSQL's {@code #>}. */
  private boolean isHashComment() {
    return last.endsStatement() || charAt(at + 1) <= ' ';
  }

  private void skipBlockComment() {
    at += 2;
    if (charAt(at) == '!' || sql.startsWith("M!", at)) {
      // MySQL and MariaDB run what follows the version number.
      inExecutableComment = true;
      at = sql.indexOf('!', at) + 1;
      skipDigits();
    } else if (!commentsNest || !skipNestedComment()) {
      commentsNest = false;
      skipPast("*/");
    }
  }

  private boolean skipNestedComment() {
    int depth = 1;
    int i = at;
    while (depth > 0 && i < sql.length()) {
      int step = sql.startsWith("/*", i) ? 1 : sql.startsWith("*/", i) ? -1 : 0;
      depth += step;
      i += step == 0 ? 1 : 2;
    }
    if (depth == 0) {
      at = i;
    }
    return depth == 0;
  }

  private Sort scan(char first) {
    switch (first) {
      case '\'':
        skipQuoted(first, backslashEscapes);
        return Sort.STRING;
      case '"':
      case '`':
        skipQuoted(first, backslashEscapes && first == '"');
        return Sort.QUOTED_NAME;
      case '[':
        return bracket();
      case ']':
        openArrays = Math.max(0, openArrays - 1);
        return Sort.SYMBOL;
      case '$':
        return dollar();
      case '?':
        skipDigits();
        return Sort.VARIABLE;
      case '@':
        skipWord();
        return Sort.VARIABLE;
      case ':':
        return !touchesLast() || !(last.is(":") || last.isName()) ? variable() : Sort.SYMBOL;
      case '#':
        return isWordPart(charAt(at)) ? word() : Sort.SYMBOL;
      case '.':
        return isDigit(charAt(at)) && !(touchesLast() && last.isName()) ? number() : Sort.SYMBOL;
      default:
        return isDigit(first) ? number() : isWordPart(first) ? word() : Sort.SYMBOL;
    }
  }

  private Sort variable() {
    return skipWord() ? Sort.VARIABLE : Sort.SYMBOL;
  }

  /** Tells SQL Server's {@code [name]} from an array or a subscript. */
  private Sort bracket() {
    boolean subscript =
        touchesLast() && !last.isIn(BEFORE_NAME) && (last.isName() || last.is(")") || last.is("]"));
    if (subscript || openArrays > 0 || last.is("array")) {
      openArrays++;
      return Sort.SYMBOL;
    }
    skipQuoted(']', false);
    return Sort.QUOTED_NAME;
  }

  private Sort dollar() {
    int start = at - 1;
    if (skipDigits()) {
      return Sort.VARIABLE;
    }
    while (charAt(at) != '$' && isWordPart(charAt(at))) {
      at++;
    }
    if (charAt(at) != '$') {
      return Sort.WORD;
    }
    skipPast(sql.substring(start, ++at));
    return Sort.STRING;
  }

  private Sort number() {
    int start = at - 1;
    if (charAt(start) == '0' && (charAt(at) == 'x' || charAt(at) == 'X' || charAt(at) == 'b')) {
      skipWord();
      return Sort.NUMBER;
    }
    skipDigits();
    if (charAt(at) == '.') {
      at++;
      skipDigits();
    }
    int exponent = charAt(at + 1) == '-' || charAt(at + 1) == '+' ? at + 2 : at + 1;
    if ((charAt(at) == 'e' || charAt(at) == 'E') && isDigit(charAt(exponent))) {
      at = exponent;
      skipDigits();
    }
    // In MySQL a name may start with digits.
    return (last.isIn(BEFORE_NAME) || last.is(".")) && !last.is("select") && skipWord()
        ? Sort.WORD
        : Sort.NUMBER;
  }

  private Sort word() {
    int start = at - 1;
    skipWord();
    if (charAt(at) != '\'') {
      return Sort.WORD;
    }
    Token prefix = new Token(Sort.WORD, sql, start, at);
    if (prefix.is("q") || prefix.is("nq")) {
      // Oracle's q'[it's]'.
      int pair = "[({<".indexOf(charAt(at + 1));
      char close = pair < 0 ? charAt(at + 1) : "])}>".charAt(pair);
      at += 2;
      skipPast(close + "'");
    } else if (prefix.isIn(STRING_PREFIXES)) {
      at++;
      skipQuoted('\'', backslashEscapes || prefix.is("e"));
    } else {
      return Sort.WORD;
    }
    return Sort.STRING;
  }

  private void skipQuoted(char close, boolean escapes) {
    while (at < sql.length()) {
      char c = sql.charAt(at++);
      if (c == close && charAt(at) != close) {
        return;
      }
      if (c == close || (escapes && c == '\\')) {
        at++;
      }
    }
    at = sql.length();
    unclosed = true;
  }

  private void skipPast(String close) {
    int found = sql.indexOf(close, at);
    at = found < 0 ? sql.length() : found + close.length();
  }

  private boolean skipWord() {
    int start = at;
    while (isWordPart(charAt(at))) {
      at++;
    }
    return at > start;
  }

  private boolean skipDigits() {
    int start = at;
    while (isDigit(charAt(at))) {
      at++;
    }
    return at > start;
  }

  private boolean touchesLast() {
    return last.end == at - 1;
  }

  private char charAt(int index) {
    return index < sql.length() ? sql.charAt(index) : '\0';
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isWordPart(char c) {
    return c < 128
        ? Character.isLetterOrDigit(c) || c == '_' || c == '$' || c == '#'
        : !Character.isSpaceChar(c);
  }
}
