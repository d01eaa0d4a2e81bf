package dev.ratelimit.rule;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * Counts calls by a key of any number of parts, each of which takes the first of its alternatives
 * that the call has. An empty value is as good as none.
 *
 * <p>The usual key, a short value of the first alternative of the only part, is that value itself.
 * Any other is {@link #ENCODED} and then, for each part, a character for the alternative, one for
 * the length and the value. So no two keys read alike, and a header that holds an address is not
 * that address. A long value is replaced by its start and its digest, which together are one
 * character longer than any value that is kept whole.
 */
final class KeyedCounting implements Counting {
  static final char ENCODED = '\0';
  static final char ABSENT = 0xFF;
  private static final int LONGEST_VALUE = 128;
  private static final int KEPT_OF_LONG_VALUE = LONGEST_VALUE + 1 - Digests.LENGTH;

  final KeySpelling spelling;

  private final Key[][] parts;
  private final String keyWords;
  private final Cost cost;
  private final int maxKeys;
  private final List<Key> used;

  /** The fallback, where the rule does not name it itself. */
  private final @Nullable Key standIn;

  private final LongAdder lackingKey = new LongAdder();

  /** Makes a counting. The fallback, if any, becomes the last alternative of every part. */
  KeyedCounting(
      List<List<Key>> written, @Nullable Key fallback, Cost cost, int maxKeys, List<Key> used) {
    this.parts = new Key[written.size()][];
    StringJoiner words = new StringJoiner(" and ", " per ", "").setEmptyValue("");
    for (int i = 0; i < parts.length; i++) {
      List<Key> alternatives = new ArrayList<>(written.get(i));
      String names = Words.names(alternatives);
      words.add(alternatives.size() > 1 && parts.length > 1 ? "(" + names + ")" : names);
      if (fallback != null && alternatives.stream().noneMatch(k -> isNamed(k, fallback.name()))) {
        alternatives.add(fallback);
      }
      parts[i] = alternatives.toArray(new Key[0]);
    }
    this.spelling = new KeySpelling(parts);
    this.keyWords = words.toString();
    this.cost = cost;
    this.maxKeys = maxKeys;
    this.used = used;
    boolean named =
        fallback != null
            && written.stream().flatMap(List::stream).anyMatch(k -> isNamed(k, fallback.name()));
    this.standIn = named ? null : fallback;
  }

  @Override
  public boolean isKeyed() {
    return parts.length > 0;
  }

  @Override
  public boolean readsCall() {
    return !used.isEmpty();
  }

  @Override
  public boolean costReadsCall() {
    return cost.readsCall();
  }

  @Override
  public boolean uses(String keyName) {
    String family = keyName + '.';
    return used.stream().anyMatch(key -> isNamed(key, keyName) || key.name().startsWith(family));
  }

  @Override
  public List<Key> keysUsed() {
    return Collections.unmodifiableList(used);
  }

  @Override
  public String keyOf(Call call) {
    if (parts.length == 0) {
      return SHARED;
    }
    String first = parts[0][0].valueIn(call);
    return parts.length == 1 && first != null && isOwnKey(first) ? first : encode(call, first);
  }

  @Override
  public @Nullable Key leadingKey() {
    return parts.length == 1 ? parts[0][0] : null;
  }

  @Override
  public String keyOfLeading(String value) {
    return isLong(value)
        ? appendValue(new StringBuilder().append(ENCODED), 0, value).toString()
        : value;
  }

  static boolean isOwnKey(String value) {
    return !value.isEmpty() && value.length() <= LONGEST_VALUE && value.charAt(0) != ENCODED;
  }

  /** The first value is passed on because reading a key may run the application's getters. */
  private String encode(Call call, @Nullable String first) {
    StringBuilder key = new StringBuilder(64).append(ENCODED);
    boolean hasValue = false;
    boolean lacksPart = false;
    for (int i = 0; i < parts.length; i++) {
      Key found = appendPart(key, parts[i], i == 0 ? first : parts[i][0].valueIn(call), call);
      hasValue |= found != null;
      lacksPart |= found == null || found == standIn;
    }
    if (lacksPart) {
      lackingKey.increment();
    }
    return hasValue ? key.toString() : SHARED;
  }

  @Override
  public long callsLackingKey() {
    return lackingKey.sum();
  }

  /** Returns the alternative that the call has. */
  private static @Nullable Key appendPart(
      StringBuilder key, Key[] alternatives, @Nullable String first, Call call) {
    for (int i = 0; i < alternatives.length; i++) {
      String value = i == 0 ? first : alternatives[i].valueIn(call);
      if (value != null && !value.isEmpty()) {
        appendValue(key, i, value);
        return alternatives[i];
      }
    }
    key.append(ABSENT);
    return null;
  }

  private static StringBuilder appendValue(StringBuilder key, int alternative, String value) {
    String kept = isLong(value) ? shortened(value) : value;
    return key.append((char) alternative).append((char) kept.length()).append(kept);
  }

  static boolean isLong(String value) {
    return value.length() > LONGEST_VALUE;
  }

  /** Returns what a key holds in place of a long value. */
  static String shortened(String value) {
    return startOf(value) + Digests.sha256(value);
  }

  static String startOf(String longValue) {
    return longValue.substring(0, KEPT_OF_LONG_VALUE);
  }

  /** Returns each alternative of each part. */
  List<Key> keys() {
    List<Key> keys = new ArrayList<>();
    Arrays.stream(parts).forEach(alternatives -> Collections.addAll(keys, alternatives));
    return keys;
  }

  @Override
  public String show(String key) {
    return spelling.show(key);
  }

  @Override
  public String reveal(String key) {
    return spelling.reveal(key);
  }

  @Override
  public boolean isMeantBy(String key, String text) {
    return spelling.isMeantBy(key, text);
  }

  @Override
  public String keyName() {
    return keyWords.replaceFirst("^ per ", "");
  }

  @Override
  public long costOf(Call call) {
    return cost.of(call);
  }

  @Override
  public int maxKeys() {
    return maxKeys;
  }

  /** Returns the cost of every call, or 0 where it varies. */
  long fixedCost() {
    return cost.fixed;
  }

  /** Returns words to follow a limit, such as {@code " per user, each call costing 5"}. */
  String describe() {
    return keyWords + cost.describe();
  }

  private static boolean isNamed(Key key, String name) {
    return key.name().equalsIgnoreCase(name);
  }
}
