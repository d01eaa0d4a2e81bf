package dev.ratelimit.kind.jdbc;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/** A word, name, value or symbol of an SQL text. */
final class Token {
  enum Type {
    /** A keyword or an unquoted name. */
    WORD,
    QUOTED_NAME,
    STRING,
    NUMBER,
    /** {@code ?}, {@code $1}, {@code :name} or {@code @name}. */
    VARIABLE,
    SYMBOL,
    END
  }

  static final Token NONE = new Token(Type.END, "", 0, 0);

  /** Words that can stand where a table or its alias could, but are neither. */
  private static final Set<String> RESERVED =
      words(
          "and as cross default else end except fetch for from full group having in inner"
              + " intersect into is join left limit minus natural not on option or order outer"
              + " qualify returning right select set straight_join then union using values when"
              + " where with");

  final Type type;
  final int start;
  final int end;

  /** A word in lower case, or a symbol. It is empty for the other types, which are never syntax. */
  final String text;

  private final String sql;

  Token(Type type, String sql, int start, int end) {
    this.type = type;
    this.sql = sql;
    this.start = start;
    this.end = end;
    this.text = type == Type.WORD || type == Type.SYMBOL ? lowerCase(start, end) : "";
  }

  static Set<String> words(String separatedBySpaces) {
    return new HashSet<>(Arrays.asList(separatedBySpaces.split(" ")));
  }

  boolean is(String wordOrSymbol) {
    return text.equals(wordOrSymbol);
  }

  boolean isIn(Set<String> wordsAndSymbols) {
    return wordsAndSymbols.contains(text);
  }

  boolean isName() {
    return type == Type.QUOTED_NAME || (type == Type.WORD && !isIn(RESERVED));
  }

  boolean isLiteral() {
    return type == Type.STRING || type == Type.NUMBER;
  }

  boolean endsStatement() {
    return type == Type.END || is(";");
  }

  /** Returns a name in lower case, without its quotes. */
  String name() {
    if (type != Type.QUOTED_NAME) {
      return text;
    }
    String quote = sql.charAt(start) == '[' ? "]" : sql.substring(start, start + 1);
    return lowerCase(start + 1, Math.max(start + 1, end - 1)).replace(quote + quote, quote);
  }

  private String lowerCase(int from, int to) {
    return sql.substring(from, to).toLowerCase(Locale.ROOT);
  }
}
