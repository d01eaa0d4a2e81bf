package dev.ratelimit.kind.jdbc;

import java.util.Locale;

/** What a statement does: the values of the setting and the key {@code statement}. */
enum Verb {
  READ,
  /** Whatever may change rows. A statement has this verb itself only if no more is known of it. */
  WRITE,
  DDL,
  INSERT,
  UPDATE,
  DELETE,
  MERGE,
  CALL;

  final String word = name().toLowerCase(Locale.ROOT);

  boolean covers(Verb other) {
    return this == other || (this == WRITE && other != READ && other != DDL);
  }
}
