package dev.ratelimit.hook.jdbc;

import dev.ratelimit.hook.Selection;
import dev.ratelimit.kind.jdbc.Sql;
import org.jspecify.annotations.Nullable;

/**
 * What has been worked out about a prepared text, for all its statements. Threads race for the
 * fields, and one that loses only works it out again.
 */
final class Prepared {
  private final String text;

  /** Kept here because a huge text is in no cache, and would be lexed at each execution. */
  private @Nullable Sql sql;

  /** The rules that the text has matched. */
  Selection.@Nullable Matched matched;

  private Prepared(String text) {
    this.text = text;
  }

  Sql sql() {
    Sql known = sql;
    if (known == null) {
      known = Sql.of(text);
      sql = known;
    }
    return known;
  }

  /** The latest texts, as many applications prepare one anew for each execution. */
  static final class Latest {
    private static final int SLOTS = 256;

    /** The table must not keep much alive that the application has let go of. */
    private static final int LONGEST = 4_000;

    private final @Nullable Prepared[] slots = new Prepared[SLOTS];

    Prepared of(String text) {
      if (text.length() > LONGEST) {
        return new Prepared(text);
      }
      int slot = text.hashCode() & (SLOTS - 1);
      Prepared known = slots[slot];
      if (known == null || !known.text.equals(text)) {
        known = new Prepared(text);
        slots[slot] = known;
      }
      return known;
    }
  }
}
