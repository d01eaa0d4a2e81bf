package dev.ratelimit.kind.jdbc;

import dev.ratelimit.rule.LetterCase;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/** A word, name, value or symbol of an SQL text. */
final class Token {
  enum Sort {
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

  static final Token NONE = new Token(Sort.END, "", 0, 0);

  /** Words that can stand where a table or its alias could, but are neither. */
  private static final Set<String> RESERVED =
      words(
          "and as between cross default else end except fetch for from full group having in inner"
              + " intersect into is join left like limit minus natural not on option or order outer"
              + " qualify returning right select set straight_join then union using values when"
              + " where with");

  final Sort sort;
  final int start;
  final int end;

  /** A word in lower case, or a symbol. It is empty for the other sorts, which are never syntax. */
  final String text;

  private final String sql;

  Token(Sort sort, String sql, int start, int end) {
    this.sort = sort;
    this.sql = sql;
    this.start = start;
    this.end = end;
    this.text = sort == Sort.WORD || sort == Sort.SYMBOL ? lowerCase(start, end) : "";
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
    return sort == Sort.QUOTED_NAME || (sort == Sort.WORD && !isIn(RESERVED));
  }

  boolean isLiteral() {
    return sort == Sort.STRING || sort == Sort.NUMBER;
  }

  boolean endsStatement() {
    return sort == Sort.END || is(";");
  }

  /** Returns a name in lower case, without its quotes. */
  String name() {
    if (sort != Sort.QUOTED_NAME) {
      return text;
    }
    String quote = sql.charAt(start) == '[' ? "]" : sql.substring(start, start + 1);
    return lowerCase(start + 1, Math.max(start + 1, end - 1)).replace(quote + quote, quote);
  }

  private String lowerCase(int from, int to) {
    return LetterCase.fold(sql.substring(from, to));
  }
}
