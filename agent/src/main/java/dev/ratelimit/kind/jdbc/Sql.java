package dev.ratelimit.kind.jdbc;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.Arrays;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** What rules need to know of one SQL text. Threads may share it. */
public final class Sql {
  private static final int CACHED_CHARACTERS = 1_000_000;

  /** Longer texts are mostly bulk inserts of literals, which never come again. */
  private static final int LONGEST_CACHED = 20_000;

  /** About what an entry, and each of its operations, takes beside the text, in characters. */
  private static final int OVERHEAD = 50;

  private static final Cache<String, Sql> CACHE =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(CACHED_CHARACTERS)
          .weigher((String text, Sql sql) -> text.length() + OVERHEAD * (1 + sql.operations.length))
          .build();

  private static final Sql UNKNOWN_READ = new Sql(null, new Operation(Verb.READ, null));
  private static final Sql UNKNOWN_WRITE = new Sql(null, new Operation(Verb.WRITE, null));

  final @Nullable String text;
  final Operation[] operations;

  /** Made on first use. Threads that race make equal strings. */
  private @Nullable String masked;

  private Sql(@Nullable String text, Operation... operations) {
    this.text = text;
    this.operations = operations;
  }

  /** Classifies any text, valid or not, in time linear in its length. */
  public static Sql of(String text) {
    boolean cached = text.length() <= LONGEST_CACHED;
    Sql sql = cached ? CACHE.getIfPresent(text) : null;
    if (sql == null) {
      sql = new Sql(text, Classifier.operationsOf(text));
      if (cached) {
        CACHE.put(text, sql);
      }
    }
    return sql;
  }

  /** Stands for a statement whose text is lost. It has no table and matches no {@code sql}. */
  public static Sql unknown(boolean write) {
    return write ? UNKNOWN_WRITE : UNKNOWN_READ;
  }

  /** Returns false for transaction control, session settings and connection checks. */
  public boolean isGated() {
    return operations.length > 0;
  }

  /**
   * Tells each table that is named, without its schema, after {@code read}, {@code write} or {@code
   * ddl}.
   */
  public void forEachTable(BiConsumer<String, String> action) {
    for (Operation operation : operations) {
      Verb verb = Verb.WRITE.covers(operation.verb) ? Verb.WRITE : operation.verb;
      if (operation.table != null) {
        action.accept(verb.word, operation.table);
      }
    }
  }

  /** Returns a text that is equal for statements that do the same things to the same tables. */
  public String describeOperations() {
    return Arrays.toString(operations);
  }

  /** Returns the text without its values, as {@link Masking} makes it. */
  @Nullable String masked() {
    String result = masked;
    if (result == null && text != null) {
      result = Masking.mask(text);
      masked = result;
    }
    return result;
  }
}
