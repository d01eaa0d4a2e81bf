package dev.ratelimit.kind.jdbc;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.ratelimit.rule.Aspect;
import dev.ratelimit.rule.Call;
import dev.ratelimit.rule.Glob;
import dev.ratelimit.rule.Match;
import dev.ratelimit.rule.Setting;
import dev.ratelimit.rule.Spelling;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code jdbc} block of a rule. Every setting that it has must hold, by one of its values. */
public final class JdbcMatch implements Match {
  static final List<String> SETTINGS = Arrays.asList("statement", "table", "url", "sql");

  private static final Pattern WHITE_SPACE = Pattern.compile("\\s+");

  private static final Aspect TABLE = new Aspect('.', JdbcMatch::tellTables);

  private final Verb[] verbs;
  private final TablePattern[] tables;
  private final Glob[] urls;
  private final Glob[] texts;

  JdbcMatch(Setting block) {
    block.allowOnly(SETTINGS);
    verbs = block.get("statement").each(JdbcMatch::verb).toArray(new Verb[0]);
    tables = block.get("table").each(TablePattern::new).toArray(new TablePattern[0]);
    urls = block.get("url").each(JdbcMatch::url).toArray(new Glob[0]);
    texts = block.get("sql").each(JdbcMatch::text).toArray(new Glob[0]);
  }

  @Override
  public boolean test(Call call) {
    JdbcCall jdbc = (JdbcCall) call;
    Sql sql = jdbc.sql();
    return firstOperation(sql) != null
        && (texts.length == 0 || matchesAny(texts, sql.masked()) || matchesAny(texts, sql.text))
        && (urls.length == 0 || matchesUrl(JdbcUrl.of(jdbc)));
  }

  @Override
  public String describe() {
    String which = verbs.length == 0 ? "SQL" : either(Stream.of(verbs).map(verb -> verb.word));
    return (verbs.length + tables.length + texts.length + urls.length == 0 ? "all " : "")
        + which
        + " statements"
        + (tables.length == 0 ? "" : " on table " + either(Stream.of(tables)))
        + (texts.length == 0 ? "" : " like " + either(Stream.of(texts).map(t -> "\"" + t + "\"")))
        + (urls.length == 0 ? "" : " sent to " + either(Stream.of(urls)));
  }

  /** Leaves out the schemas, as a statement may. */
  @Override
  public Map<Aspect, List<String>> globs() {
    return Collections.singletonMap(
        TABLE,
        Stream.of(tables)
            .map(table -> Operation.withoutSchema(table.toString()))
            .collect(toList()));
  }

  private static void tellTables(Call call, Consumer<String> tables) {
    for (Operation operation : ((JdbcCall) call).sql().operations) {
      if (operation.table != null) {
        tables.accept(operation.table);
      }
    }
  }

  /** Returns the first operation for which both {@code statement} and {@code table} hold. */
  @Nullable Operation firstOperation(Sql sql) {
    for (Operation operation : sql.operations) {
      if (selects(operation)) {
        return operation;
      }
    }
    return null;
  }

  /** Returns the first table of the operations that this match selects, without its schema. */
  @Nullable String firstTable(Sql sql) {
    for (Operation operation : sql.operations) {
      if (operation.table != null && selects(operation)) {
        return operation.table;
      }
    }
    return null;
  }

  boolean selectsAny(Call call, Predicate<Operation> test) {
    for (Operation operation : ((JdbcCall) call).sql().operations) {
      if (selects(operation) && test.test(operation)) {
        return true;
      }
    }
    return false;
  }

  private boolean selects(Operation operation) {
    return (verbs.length == 0 || matchesVerb(operation.verb))
        && (tables.length == 0 || matchesTable(operation.qualifiedTable));
  }

  private boolean matchesVerb(Verb actual) {
    for (Verb verb : verbs) {
      if (verb.covers(actual)) {
        return true;
      }
    }
    return false;
  }

  private boolean matchesTable(@Nullable String table) {
    for (TablePattern pattern : tables) {
      if (table != null && pattern.matches(table)) {
        return true;
      }
    }
    return false;
  }

  private boolean matchesUrl(@Nullable String url) {
    if (url == null) {
      return false;
    }
    for (Glob glob : urls) {
      if (matchesUrl(glob, url)) {
        return true;
      }
    }
    return false;
  }

  /** Drivers add properties to the URL that they were given, so it also matches without any. */
  static boolean matchesUrl(Glob glob, String url) {
    return glob.matches(url, 0, JdbcUrl.startOfProperties(url)) || glob.matches(url);
  }

  private static boolean matchesAny(Glob[] globs, @Nullable String text) {
    for (Glob glob : globs) {
      if (text != null && glob.matches(text)) {
        return true;
      }
    }
    return false;
  }

  static Verb verb(String text) {
    List<String> words = Stream.of(Verb.values()).map(verb -> verb.word).collect(toList());
    if (text.equalsIgnoreCase("select")) {
      throw new IllegalArgumentException(
          "unknown statement \"" + text + "\"; did you mean \"read\"?");
    }
    return Verb.valueOf(Spelling.oneOf("statement", text, words).toUpperCase(Locale.ROOT));
  }

  static Glob url(String text) {
    if (!JdbcUrl.withoutCredentials(text).equals(text)) {
      throw new IllegalArgumentException(
          "url is matched without user names and passwords; take them out of it");
    }
    int star = text.indexOf('*');
    if (!text.regionMatches(true, 0, "jdbc:", 0, star < 0 ? 5 : Math.min(star, 5))) {
      throw new IllegalArgumentException(
          "url is matched as a whole, so it starts with jdbc: or *, as in \"*//db.example*\"");
    }
    return Glob.ignoringCase(text);
  }

  static Glob text(String text) {
    if (text.startsWith("%") || text.endsWith("%")) {
      throw new IllegalArgumentException("in \"" + text + "\", write * for any text, not %");
    }
    return Glob.ignoringCase(WHITE_SPACE.matcher(text).replaceAll(" "));
  }

  private static String either(Stream<?> values) {
    return values.map(Object::toString).collect(joining(" or "));
  }
}
