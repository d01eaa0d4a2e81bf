package dev.ratelimit.bench;

import java.util.stream.IntStream;

/** The names that stand for keys. */
final class Users {
  /** The default {@code max-keys}. */
  static final int MANY = 100_000;

  private Users() {}

  static String[] many() {
    return named(MANY);
  }

  static String[] named(int count) {
    return IntStream.range(0, count).mapToObj(id -> "user-" + id).toArray(String[]::new);
  }
}
