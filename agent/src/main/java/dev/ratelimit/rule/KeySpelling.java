package dev.ratelimit.rule;

import static dev.ratelimit.rule.KeyedCounting.ABSENT;
import static dev.ratelimit.rule.KeyedCounting.ENCODED;
import static dev.ratelimit.rule.KeyedCounting.isLong;
import static dev.ratelimit.rule.KeyedCounting.shortened;
import static dev.ratelimit.rule.KeyedCounting.startOf;

import dev.ratelimit.log.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;

/** Writes the keys of a {@link KeyedCounting} for an operator, and knows them again. */
final class KeySpelling {
  private static final int SHOWN_OF_DIGEST = 8;
  private static final String BETWEEN_PARTS = ", ";

  private final Key[][] parts;

  KeySpelling(Key[][] parts) {
    this.parts = parts;
  }

  String show(String key) {
    return join(key, (part, value) -> part.isSecret() ? hashed(part, value) : clear(part, value));
  }

  String reveal(String key) {
    return join(key, KeySpelling::clear);
  }

  boolean isMeantBy(String key, String text) {
    List<String> spellings = new ArrayList<>();
    String[] asKept = {text};
    forEachValue(
        key,
        (part, value) -> {
          asKept[0] = isLong(value) ? withShortened(asKept[0], part, value) : asKept[0];
          spellings.add(clear(part, value));
          spellings.add(verbatim(part, value));
          // Of a combined key, a bare value could be meant for any part.
          if (parts.length == 1) {
            spellings.add(value);
          }
          if (text.contains("#")) {
            spellings.add(hashed(part, value));
            if (parts.length == 1) {
              spellings.add(hashOf(value));
            }
          }
        });
    spellings.add(reveal(key));
    spellings.add(join(key, KeySpelling::verbatim));
    return spellings.contains(text)
        || spellings.contains(asKept[0])
        || (text.contains("#") && show(key).equals(text));
  }

  /** Tells the values in a key, each with the alternative that gave it. */
  void forEachValue(String key, BiConsumer<Key, String> action) {
    join(
        key,
        (part, value) -> {
          action.accept(part, value);
          return "";
        });
  }

  /** Where a text has a long value in full, puts in its place what the key has kept of that. */
  private static String withShortened(String text, Key key, String kept) {
    int named = text.indexOf(verbatim(key, startOf(kept)));
    int start = named < 0 ? 0 : named + verbatim(key, "").length();
    int end = text.length();
    for (;
        text.startsWith(startOf(kept), start) && end > start;
        end = text.lastIndexOf(BETWEEN_PARTS, end - 1)) {
      String value = text.substring(start, end);
      if (isLong(value) && shortened(value).equals(kept)) {
        return text.substring(0, start) + kept + text.substring(end);
      }
    }
    return text;
  }

  private String join(String key, BiFunction<Key, String, String> part) {
    if (key.isEmpty()) {
      return parts.length > 0 ? "(no key)" : "(all calls)";
    }
    if (key.charAt(0) != ENCODED) {
      return part.apply(parts[0][0], key);
    }
    StringJoiner shown = new StringJoiner(BETWEEN_PARTS);
    int at = 1;
    for (Key[] alternatives : parts) {
      char alternative = key.charAt(at++);
      if (alternative == ABSENT) {
        shown.add("no " + alternatives[0].name());
      } else {
        int end = at + 1 + key.charAt(at);
        shown.add(part.apply(alternatives[alternative], key.substring(at + 1, end)));
        at = end;
      }
    }
    return shown.toString();
  }

  private static String verbatim(Key key, String value) {
    return key.name() + "=" + value;
  }

  /** Long values often start alike, as tokens do, so their hash follows. */
  private static String clear(Key key, String value) {
    return verbatim(
        key, Printable.of(isLong(value) ? startOf(value) + "..." + hashOf(value) : value));
  }

  private static String hashed(Key key, String value) {
    return verbatim(key, hashOf(value));
  }

  private static String hashOf(String value) {
    String digest =
        isLong(value) ? value.substring(value.length() - Digests.LENGTH) : Digests.sha256(value);
    return "#" + digest.substring(0, SHOWN_OF_DIGEST);
  }
}
