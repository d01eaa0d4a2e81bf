package dev.ratelimit.rule;

/** A value of the setting {@code concurrency}. */
final class Concurrency {
  static final Concurrency NONE = new Concurrency(Rule.UNLIMITED, false);

  private static final Concurrency ADAPTIVE = new Concurrency(10_000, true);

  /** The most calls at once, which is only a ceiling where the number is adaptive. */
  final int most;

  final boolean adaptive;

  private Concurrency(int most, boolean adaptive) {
    this.most = most;
    this.adaptive = adaptive;
  }

  static Concurrency read(Setting setting) {
    Concurrency read = setting.one(Concurrency::parse);
    return read == null ? NONE : read;
  }

  private static Concurrency parse(String text) {
    if (text.equalsIgnoreCase("adaptive")) {
      return ADAPTIVE;
    }
    if (Character.isLetter(text.charAt(0))) {
      throw new IllegalArgumentException(
          "concurrency is a whole number or adaptive, not \"" + text + '"');
    }
    return new Concurrency((int) Quantities.whole("concurrency", text, Rule.UNLIMITED - 1), false);
  }

  boolean isSet() {
    return most != Rule.UNLIMITED;
  }

  String describe() {
    return (adaptive ? "an adaptive number" : Words.count(most)) + " at a time";
  }
}
