package dev.ratelimit.kind.jdbc;

import dev.ratelimit.rule.Glob;
import dev.ratelimit.rule.LetterCase;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A value of the setting {@code table}. Either it or the statement may leave out the schema. */
final class TablePattern {
  private static final Pattern QUOTES = Pattern.compile("[\"`\\[\\]]");

  private final Glob whole;
  private final long parts;

  /** Null for {@code audit.*}, which would otherwise take in every table named without a schema. */
  private final @Nullable Glob withoutSchema;

  TablePattern(String text) {
    String name = LetterCase.fold(QUOTES.matcher(text).replaceAll(""));
    String table = Operation.withoutSchema(name);
    if (table.isEmpty() || name.startsWith(".") || name.contains(",")) {
      throw new IllegalArgumentException(
          "\"" + text + "\" is no table; write orders, \"shop.orders\" or [orders, \"order_*\"]");
    }
    whole = Glob.of(name);
    parts = name.split("\\.", -1).length;
    withoutSchema = table.replace("*", "").isEmpty() ? null : Glob.of(table);
  }

  boolean matches(String qualifiedTable) {
    int dot = qualifiedTable.lastIndexOf('.');
    if (dot < 0 && parts > 1) {
      return withoutSchema != null && withoutSchema.matches(qualifiedTable);
    }
    for (int part = 1; part < parts; part++) {
      dot = qualifiedTable.lastIndexOf('.', dot - 1);
    }
    return whole.matches(qualifiedTable, dot + 1, qualifiedTable.length());
  }

  @Override
  public String toString() {
    return whole.toString();
  }
}
