package dev.ratelimit.rule;

import dev.ratelimit.limit.Limit;
import java.util.ArrayList;
import java.util.List;

/** Reads a rule's {@code key}, {@code cost} and {@code max-keys}. */
final class CountingReader {
  private static final int DEFAULT_MAX_KEYS = 100_000;
  private static final int MOST_MAX_KEYS = 1_000_000_000;
  private static final int MOST_KEY_NAMES = 16;

  private final Kind kind;
  private final Vocabulary keys;

  CountingReader(Kind kind, Vocabulary keys) {
    this.kind = kind;
    this.keys = keys;
  }

  KeyedCounting read(Setting rule) {
    Setting key = rule.get("key");
    List<List<Key>> parts = key.each(keys::alternatives);
    List<Key> named = new ArrayList<>();
    parts.forEach(named::addAll);
    if (named.size() > MOST_KEY_NAMES) {
      key.problem("key names more than " + MOST_KEY_NAMES + " keys");
    }
    if (!key.isPresent()) {
      rule.get("max-keys").hasNoEffect("without a key");
    }
    int maxKeys = (int) rule.get("max-keys").number(MOST_MAX_KEYS, DEFAULT_MAX_KEYS);
    Cost cost = rule.get("cost").one(this::cost);
    return new KeyedCounting(
        parts, kind.fallbackKey(), cost == null ? Cost.SIZE : cost, maxKeys, keys.used);
  }

  private Cost cost(String text) {
    return Character.isLetter(text.charAt(0))
        ? Cost.readFrom(keys.alternatives(text))
        : Cost.fixed(Quantities.whole("cost", text, Limit.MAX_COST));
  }
}
