package dev.ratelimit.rule;

import dev.ratelimit.limit.Limit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads a rule's {@code key}, {@code cost} and {@code max-keys}. */
final class CountingReader {
  private static final int DEFAULT_MAX_KEYS = 100_000;
  private static final int MOST_MAX_KEYS = 1_000_000_000;
  private static final int MOST_KEY_NAMES = 16;
  private static final Pattern OR = Pattern.compile("(?i)(?<=\\h)or(?=\\h)");
  private static final Pattern SEPARATOR = Pattern.compile("[\\h,+|]");

  private final Kind kind;
  private final Match match;

  CountingReader(Kind kind, Match match) {
    this.kind = kind;
    this.match = match;
  }

  KeyedCounting read(Setting rule) {
    Setting key = rule.get("key");
    List<List<Key>> parts = key.each(this::alternatives);
    if (parts.stream().mapToInt(List::size).sum() > MOST_KEY_NAMES) {
      key.problem("key names more than " + MOST_KEY_NAMES + " keys");
    }
    if (!key.isPresent()) {
      rule.get("max-keys").hasNoEffect("without a key");
    }
    int maxKeys = (int) rule.get("max-keys").number(MOST_MAX_KEYS, DEFAULT_MAX_KEYS);
    Cost cost = rule.get("cost").one(this::cost);
    return new KeyedCounting(parts, kind.fallbackKey(), cost == null ? Cost.SIZE : cost, maxKeys);
  }

  private List<Key> alternatives(String text) {
    List<Key> keys = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (String name : OR.split(text, -1)) {
      Key key = key(name.trim());
      if (!names.add(key.name())) {
        throw new IllegalArgumentException("\"" + text + "\" names " + key.name() + " twice");
      }
      keys.add(key);
    }
    return keys;
  }

  private Cost cost(String text) {
    return Character.isLetter(text.charAt(0))
        ? Cost.readFrom(key(text))
        : Cost.fixed(Quantities.whole("cost", text, Limit.MAX_COST));
  }

  private Key key(String name) {
    if (SEPARATOR.matcher(name).find()) {
      throw new IllegalArgumentException(
          "\""
              + name
              + "\" is not one key; combine keys as [a, b], or take the first present as"
              + " \"a or b\"");
    }
    Key key = kind.key(name, match);
    if (key == null) {
      throw new IllegalArgumentException(unknown(name));
    }
    return key;
  }

  /** Answers {@code headers.X-Api-Key} with {@code header.X-Api-Key}, not {@code header.NAME}. */
  private String unknown(String name) {
    int dot = name.indexOf('.');
    for (String known : kind.keyNames()) {
      if (dot > 0 && dot < name.length() - 1 && known.endsWith(".NAME")) {
        String family = known.substring(0, known.lastIndexOf('.'));
        String typed = name.substring(0, dot);
        if (!typed.equalsIgnoreCase(family) && Spelling.isNear(typed, family)) {
          return "unknown key \""
              + name
              + "\"; did you mean \""
              + family
              + name.substring(dot)
              + "\"?";
        }
      }
    }
    return Spelling.unknown("key", name, kind.keyNames());
  }
}
