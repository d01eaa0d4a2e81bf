package dev.ratelimit.kind.jdbc;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A place in an SQL text, from which one token back and two ahead can be seen. */
final class Tokens {
  /** As in SQL Server's {@code server.database.schema.table}. */
  private static final int MAX_NAME_PARTS = 4;

  private final Lexer lexer;
  private Token previous = Token.NONE;
  private Token next;
  private Token afterNext;

  Tokens(String sql) {
    lexer = Lexer.of(sql);
    next = lexer.next();
    afterNext = lexer.next();
  }

  /** Returns the token that was taken last. */
  Token previous() {
    return previous;
  }

  Token peek() {
    return next;
  }

  Token peekSecond() {
    return afterNext;
  }

  boolean inText() {
    return next.sort != Token.Sort.END;
  }

  boolean inStatement() {
    return !next.endsStatement();
  }

  Token take() {
    previous = next;
    next = afterNext;
    afterNext = lexer.next();
    return previous;
  }

  boolean skip(String wordOrSymbol) {
    boolean found = next.is(wordOrSymbol);
    if (found) {
      take();
    }
    return found;
  }

  void skipAll(Set<String> wordsAndSymbols) {
    while (next.isIn(wordsAndSymbols)) {
      take();
    }
  }

  /** Takes tokens up to and including the word, and returns false if the statement lacks it. */
  boolean skipPast(String wordOrSymbol) {
    while (inStatement()) {
      if (take().is(wordOrSymbol)) {
        return true;
      }
    }
    return false;
  }

  void skipStatement() {
    while (inStatement()) {
      take();
    }
  }

  /**
   * Takes a name such as {@code shop."Orders"}, if one is next, and returns {@code shop.orders}.
   */
  @Nullable String takeName() {
    if (!next.isName()) {
      return null;
    }
    StringBuilder name = new StringBuilder(take().name());
    for (int parts = 1; parts < MAX_NAME_PARTS && skip("."); parts++) {
      // SQL Server's shop..orders has an empty part.
      if (next.sort == Token.Sort.WORD || next.sort == Token.Sort.QUOTED_NAME) {
        name.append('.').append(take().name());
      }
    }
    return name.toString();
  }
}
