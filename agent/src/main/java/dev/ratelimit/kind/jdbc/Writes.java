package dev.ratelimit.kind.jdbc;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How the dialects begin a write. Most of the words that do so can also be names or functions. */
final class Writes {
  /** What is followed by an operand or by more of its clause, never by a statement. */
  private static final Set<String> BEFORE_OPERAND =
      Token.words(", = + - * / < | select distinct where and or not by as for key set from join");

  private static final Set<String> MODIFIERS =
      Token.words("low_priority high_priority delayed quick ignore overwrite only table");

  private Writes() {}

  /** Returns the verb of the write that the token begins, or null if it begins none. */
  static @Nullable Verb begunBy(Token before, Token token, Token next) {
    if (token.sort != Token.Sort.WORD || before.isIn(BEFORE_OPERAND)) {
      return null;
    }
    boolean first = before.sort == Token.Sort.END;
    boolean named = first || next.isName() || next.sort == Token.Sort.VARIABLE;
    boolean into = next.is("into") || next.is("or");
    switch (token.text) {
      case "insert":
        return named || into ? Verb.INSERT : null;
      case "replace":
        return first || (next.is("into") && !before.isName()) ? Verb.INSERT : null;
      case "update":
        return named || next.is("or") ? Verb.UPDATE : null;
      case "delete":
        return named || next.is("from") ? Verb.DELETE : null;
      case "truncate":
        return first || next.is("table") ? Verb.DELETE : null;
      case "merge":
      case "upsert":
        return named || into ? Verb.MERGE : null;
      case "call":
      case "exec":
      case "execute":
        return named || (next.is("(") && !token.is("call")) ? Verb.CALL : null;
      default:
        return null;
    }
  }

  /** Returns whether Oracle's {@code INSERT ALL INTO a ... INTO b ...} follows the verb. */
  static boolean insertsIntoMany(Tokens tokens) {
    return (tokens.peek().is("all") || tokens.peek().is("first"))
        && (tokens.peekSecond().is("into") || tokens.peekSecond().is("when"));
  }

  /** Takes whatever stands between a verb and its table. */
  static void skipToTarget(Tokens tokens) {
    if (tokens.skip("or") && tokens.inStatement()) {
      tokens.take(); // SQLite's OR REPLACE, OR IGNORE and so on.
    }
    if (tokens.peek().is("top") && tokens.peekSecond().is("(")) {
      tokens.skipPast(")");
      tokens.skip("percent");
    }
    tokens.skipAll(MODIFIERS);
    if (tokens.skip("into") || tokens.skip("from")) {
      tokens.skip("table");
      tokens.skip("only");
    }
  }
}
