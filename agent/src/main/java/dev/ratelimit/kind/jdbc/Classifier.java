package dev.ratelimit.kind.jdbc;

import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the operations of an SQL text in one pass. It sorts each statement by its first words, and
 * leaves those that can hold queries and writes to {@link DataStatement}.
 */
final class Classifier {
  private static final Set<String> OPENING = Token.words("{ =");
  private static final Set<String> DATA =
      Token.words("( select with values table insert update delete merge replace upsert truncate");
  private static final Set<String> DEFINITION =
      Token.words(
          "create alter drop rename comment grant revoke deny analyze vacuum reindex cluster"
              + " optimize repair refresh");

  /** Never gated, but in SQL Server another statement can follow without a semicolon. */
  private static final Set<String> CONTROL =
      Token.words("set use commit rollback save print if else while end open close go }");

  private static final Set<String> SESSION =
      Token.words(
          "start savepoint release abort xa lock unlock reset discard show pragma prepare"
              + " deallocate listen unlisten");
  private static final Set<String> TRANSACTION =
      Token.words(
          "transaction tran work deferred immediate exclusive isolation read distributed"
              + " deferrable");
  private static final Set<String> EXPLAIN_OPTIONS =
      Token.words(
          "( ) , = analyze analyse verbose costs settings buffers wal timing summary format text"
              + " xml json yaml tree traditional extended partitions query plan for true false on"
              + " off");
  private static final Set<String> EXPLAINED = Token.words("select insert update delete format");
  private static final Set<String> ROUTINES =
      Token.words("procedure proc function trigger package event type");
  private static final Set<String> BEFORE_DEFINED_TABLE = Token.words("table tables view on");
  private static final Set<String> DEFINITION_NOISE = Token.words("table if not exists only");

  private final Tokens tokens;
  private final Set<Operation> found = new LinkedHashSet<>();
  private boolean inBlock;

  private Classifier(String sql) {
    tokens = new Tokens(sql);
  }

  /** Returns the distinct operations in the order of the text; none if it is never gated. */
  static Operation[] operationsOf(String sql) {
    Classifier classifier = new Classifier(sql);
    while (classifier.tokens.inText()) {
      if (!classifier.tokens.skip(";")) {
        classifier.statement();
      }
    }
    return classifier.found.toArray(new Operation[0]);
  }

  /** Takes a statement, or only a prefix of one, after which the rest counts as a statement. */
  private void statement() {
    Token first = tokens.peek();
    Token second = tokens.peekSecond();
    if (first.isIn(OPENING) || first.sort == Token.Sort.VARIABLE) {
      tokens.take(); // Of {? = call p()}.
    } else if (first.is("set") && second.is("statement")) {
      tokens.skipPast("for");
    } else if (first.is("analyze") && second.isIn(EXPLAINED)) {
      explain();
    } else if (first.isIn(SESSION) || (first.is("alter") && second.is("session"))) {
      tokens.skipStatement();
    } else if (first.isIn(DEFINITION)) {
      definition();
    } else if (first.isIn(DATA) || first.isIn(CONTROL)) {
      data();
    } else {
      other(first, second);
    }
  }

  private void other(Token first, Token second) {
    switch (first.text) {
      case "explain":
      case "describe":
      case "desc":
        explain();
        break;
      case "copy":
        copy();
        break;
      case "load":
        add(Verb.INSERT, tokens.skipPast("table") ? tokens.takeName() : null);
        tokens.skipStatement();
        break;
      case "bulk":
        tokens.take();
        break;
      case "do":
        // MySQL's DO 1 is a connection check; anything else runs code.
        tokens.take();
        if (second.sort != Token.Sort.NUMBER) {
          add(Verb.CALL, null);
        }
        data();
        break;
      case "fetch":
        add(Verb.READ, null);
        tokens.skipStatement();
        break;
      case "begin":
      case "declare":
        block(first, second);
        break;
      default:
        // CALL and EXEC, and whatever is not known to leave rows alone.
        if (!inBlock) {
          add(Verb.CALL, null);
        }
        data();
    }
  }

  private void block(Token first, Token second) {
    tokens.take();
    boolean transaction = first.is("begin") && (second.endsStatement() || second.isIn(TRANSACTION));
    boolean variable = second.sort == Token.Sort.VARIABLE && first.is("declare");
    if (!transaction && !variable && !tokens.peekSecond().is("cursor")) {
      inBlock = true;
      add(Verb.CALL, null);
    }
    data();
  }

  private void data() {
    found.addAll(new DataStatement(tokens, inBlock).scan());
  }

  /** Only with ANALYZE does the database run what it explains. */
  private void explain() {
    boolean runs = tokens.take().is("analyze");
    while (tokens.peek().isIn(EXPLAIN_OPTIONS)) {
      Token option = tokens.take();
      runs |=
          (option.is("analyze") || option.is("analyse"))
              && !tokens.peek().is("false")
              && !tokens.peek().is("off");
    }
    if (runs) {
      return;
    }
    int before = found.size();
    for (Operation explained : new DataStatement(tokens, false).scan()) {
      add(Verb.READ, explained.qualifiedTable);
    }
    if (found.size() == before) {
      add(Verb.READ, null);
    }
  }

  private void copy() {
    tokens.take();
    tokens.skip("into");
    String table = tokens.takeName();
    if (table == null) {
      data();
      return;
    }
    if (tokens.skip("(")) {
      tokens.skipPast(")");
    }
    add(tokens.peek().is("to") ? Verb.READ : Verb.INSERT, table);
    tokens.skipStatement();
  }

  private void definition() {
    boolean creates = tokens.peek().is("create") || tokens.peek().is("alter");
    boolean drops = tokens.peek().is("drop");
    boolean routine = false;
    boolean named = false;
    while (tokens.inStatement()) {
      Token token = tokens.take();
      if (!named && token.isIn(BEFORE_DEFINED_TABLE)) {
        named = true;
        tokens.skipAll(DEFINITION_NOISE);
        do {
          add(Verb.DDL, tokens.takeName());
        } while (drops && tokens.skip(","));
      } else if (creates && !named && token.isIn(ROUTINES)) {
        routine = true;
      } else if (routine && opensBody(token)) {
        // The statements of a body do not run now, and only a parser could tell where it ends.
        while (tokens.inText()) {
          tokens.take();
        }
      }
    }
    if (!named) {
      add(Verb.DDL, null);
    }
  }

  private boolean opensBody(Token token) {
    Token next = tokens.peek();
    boolean quotedOrType = next.isLiteral() || next.is("(") || next.is("enum");
    boolean comparison = next.is("not") || next.is("null") || next.is("distinct");
    return token.is("begin")
        || ((token.is("as") || token.is("is")) && !quotedOrType && !comparison);
  }

  private void add(Verb verb, @Nullable String table) {
    found.add(new Operation(verb, table));
  }
}
