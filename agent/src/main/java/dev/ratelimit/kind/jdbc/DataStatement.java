package dev.ratelimit.kind.jdbc;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Scans a statement for queries and writes, at any depth and any position: a write can sit in a
 * {@code WITH}, in H2's {@code FINAL TABLE (...)}, or after an {@code IF} with no semicolon
 * between.
 */
final class DataStatement {
  /** Parentheses nested deeper share a level, which bounds memory. */
  private static final int MAX_DEPTH = 1000;

  private static final Set<String> ENDS_TABLES =
      Token.words(
          "where group having order limit fetch union intersect except minus window qualify"
              + " returning values option connect set update of");
  private static final Set<String> BEFORE_TABLE = Token.words("lateral only");
  private static final Set<String> DELTA_TABLES = Token.words("final new old");
  private static final Set<String> BEFORE_TABLE_QUERY = Token.words("( union all except intersect");
  private static final Set<String> LOCK_HINTS =
      Token.words("nolock readpast updlock rowlock holdlock tablock tablockx readuncommitted");
  private static final Set<String> NOT_A_TABLE_AFTER_INTO = Token.words("outfile dumpfile");
  private static final Set<String> AFTER_INTO = Token.words("temp temporary unlogged table");

  /** What is known of the text between one pair of parentheses. */
  private static final class Level {
    /** Null where FROM names no table, as in {@code EXTRACT(YEAR FROM day)}. */
    @Nullable Verb verb;

    /** The write whose targets are being listed. */
    @Nullable Verb targetsOf;

    boolean inTables;
    boolean expectsTable;
    boolean insertsIntoMany;
    @Nullable String subqueryBeingNamed;
  }

  private final Tokens tokens;
  private final boolean inBlock;
  private final Findings findings = new Findings();
  private final Deque<Level> outer = new ArrayDeque<>();
  private Level level = new Level();
  private int excessDepth;
  private boolean recursive;

  DataStatement(Tokens tokens, boolean inBlock) {
    this.tokens = tokens;
    this.inBlock = inBlock;
  }

  /** Takes the rest of the statement and returns what it does. */
  Collection<Operation> scan() {
    Token before = Token.NONE;
    while (tokens.inStatement()) {
      if (!level.expectsTable || !table()) {
        Token token = tokens.take();
        findings.note(token, tokens.peek());
        if (!before.is(".")) {
          step(before, token);
        }
      }
      before = tokens.previous();
    }
    return findings.operations();
  }

  private void step(Token before, Token token) {
    switch (token.text) {
      case "(":
        open();
        break;
      case ")":
        close();
        break;
      case ",":
        level.expectsTable = level.inTables;
        if (level.subqueryBeingNamed != null) {
          nameSubquery();
        }
        break;
      case "with":
        // After a table, WITH brings a hint or ORDINALITY.
        if (!level.inTables || before.is("(")) {
          endTables();
          recursive |= tokens.skip("recursive");
          nameSubquery();
        }
        break;
      case "select":
        begin(Verb.READ);
        break;
      case "table":
        if (before.sort == Token.Sort.END || before.isIn(BEFORE_TABLE_QUERY)) {
          begin(Verb.READ);
          level.expectsTable = true;
        }
        break;
      case "from":
        // DELETE a, b FROM ... has listed its targets by now.
        boolean listed = level.inTables && level.targetsOf != Verb.DELETE;
        if (level.verb != null && !before.is("distinct") && !listed) {
          listTables(null);
        }
        break;
      case "join":
      case "straight_join":
      case "apply":
        level.inTables |= token.is("join") && level.verb != null;
        level.expectsTable = level.inTables && !before.is("for"); // USE INDEX FOR JOIN (i)
        break;
      case "using":
        if (level.verb == Verb.DELETE && !tokens.peek().is("(")) {
          listTables(null);
        }
        break;
      case "into":
        into();
        break;
      default:
        if (token.isIn(ENDS_TABLES)) {
          endTables();
        }
        if (token.is("values") && before.sort == Token.Sort.END) {
          begin(Verb.READ);
        }
        write(before, token);
    }
  }

  private void write(Token before, Token token) {
    Verb verb = Writes.begunBy(before, token, tokens.peek());
    if (verb == null || (level.verb == Verb.MERGE && before.is("then"))) {
      return;
    }
    if (verb == Verb.CALL) {
      findings.write(verb, null);
      return;
    }
    begin(verb);
    findings.write(verb, null);
    if (token.is("truncate")) {
      findings.truncates();
    }
    level.insertsIntoMany = verb == Verb.INSERT && Writes.insertsIntoMany(tokens);
    if (!level.insertsIntoMany) {
      Writes.skipToTarget(tokens);
      if (verb == Verb.INSERT || verb == Verb.MERGE) {
        findings.write(verb, tokens.takeName());
      } else {
        listTables(verb);
      }
    }
  }

  private void into() {
    if (level.insertsIntoMany) {
      findings.write(Verb.INSERT, tokens.takeName());
    } else if (level.verb == Verb.READ && !inBlock && !tokens.peek().isIn(NOT_A_TABLE_AFTER_INTO)) {
      if (tokens.peekSecond().isName()) {
        tokens.skipAll(AFTER_INTO);
      }
      if (tokens.peek().isName()) {
        findings.write(Verb.INSERT, tokens.takeName());
      }
    }
  }

  /** Takes a table and notes its alias, and returns false if something else is next. */
  private boolean table() {
    Token first = tokens.peek();
    Token second = tokens.peekSecond();
    if (first.is("(")) {
      return false;
    }
    if (first.is("{") && second.is("oj")) {
      tokens.take();
      return tokens.skip("oj");
    }
    if (first.isIn(BEFORE_TABLE) && (second.isName() || second.is("("))) {
      tokens.take();
      return true;
    }
    level.expectsTable = false;
    boolean nested = first.is("table") || (first.isIn(DELTA_TABLES) && second.is("table"));
    String name = nested ? null : tokens.takeName();
    if (name == null) {
      return false;
    }
    if (level.targetsOf != null) {
      findings.write(level.targetsOf, name);
    } else if (tokens.peek().is("(") && !tokens.peekSecond().isIn(LOCK_HINTS)) {
      findings.callsFunction();
      return true;
    } else {
      findings.read(name);
    }
    Token alias = tokens.peek().is("as") ? tokens.peekSecond() : tokens.peek();
    boolean ofWrite = level.verb == Verb.UPDATE || level.verb == Verb.DELETE;
    if (ofWrite && level.targetsOf == null && alias.isName()) {
      findings.alias(alias.name(), name);
    }
    return true;
  }

  private void begin(Verb verb) {
    endSubqueryName();
    endTables();
    level.verb = verb;
    level.insertsIntoMany = false;
    if (verb == Verb.READ) {
      findings.queries();
    }
  }

  private void listTables(@Nullable Verb targetsOf) {
    level.inTables = true;
    level.expectsTable = true;
    level.targetsOf = targetsOf;
  }

  private void endTables() {
    level.inTables = false;
    level.targetsOf = null;
  }

  private void nameSubquery() {
    endSubqueryName();
    if (tokens.peek().isName() && (tokens.peekSecond().is("as") || tokens.peekSecond().is("("))) {
      level.subqueryBeingNamed = tokens.take().name();
      if (recursive) {
        findings.subquery(level.subqueryBeingNamed);
      }
    }
  }

  /** Until here, the name that WITH gives a subquery still meant the table of that name. */
  private void endSubqueryName() {
    if (level.subqueryBeingNamed != null) {
      findings.subquery(level.subqueryBeingNamed);
      level.subqueryBeingNamed = null;
    }
  }

  private void open() {
    if (outer.size() == MAX_DEPTH) {
      excessDepth++;
      return;
    }
    Level parent = level;
    outer.push(parent);
    level = new Level();
    if (parent.expectsTable) {
      parent.expectsTable = false;
      listTables(parent.targetsOf);
    }
  }

  private void close() {
    if (excessDepth > 0) {
      excessDepth--;
    } else if (!outer.isEmpty()) {
      level = outer.pop();
    }
  }
}
