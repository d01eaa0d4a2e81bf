package dev.ratelimit.rule;

import inet.ipaddr.IPAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The values that a condition or the overrides name for one key. Exact values and address ranges
 * are hashed, so their number does not slow a call down. It is filled while the file is read.
 */
public final class Values {
  static final int NONE = Integer.MAX_VALUE;

  private static final Pattern RANGE =
      Pattern.compile("[\\p{XDigit}]*+[:.][\\p{XDigit}:.]*+/\\d++");

  private final Map<String, Integer> exact = new HashMap<>();
  private final Map<String, Integer> inLowerCase = new HashMap<>();
  private final Map<Predicate<String>, Integer> patterns = new LinkedHashMap<>();
  private @Nullable Ranges ranges;

  /** Null where only the key's value will be at hand, and not the call. */
  private final @Nullable List<Predicate<Call>> ofCalls;

  /** Which override the values that are added now belong to. The lowest that matches wins. */
  int rank;

  private Values(@Nullable List<Predicate<Call>> ofCalls) {
    this.ofCalls = ofCalls;
  }

  static Values ofCondition() {
    return new Values(new ArrayList<>());
  }

  static Values ofOverrides() {
    return new Values(null);
  }

  /**
   * Adds a text to the values of each key that can have it, and returns it. An address goes only to
   * keys of addresses, if there are any, or a client could claim it by sending it in a header.
   *
   * @throws IllegalArgumentException if no key can have it
   */
  static String addToEach(Map<Key, Values> byKey, String written) {
    String seen = Lookalikes.asSeen(written);
    IllegalArgumentException objection = offer(byKey, seen);
    if (objection != null) {
      throw objection;
    }
    if (!seen.equals(written)) {
      offer(byKey, written); // In free text, a no-break space may be meant.
    }
    return seen;
  }

  /** Returns why no key takes a text, or null if one does. */
  private static @Nullable IllegalArgumentException offer(Map<Key, Values> byKey, String text) {
    boolean onlyAddresses =
        byKey.keySet().stream().anyMatch(Key::isAddress)
            && (text.indexOf('.') > 0 || text.indexOf(':') >= 0)
            && Addresses.isAddressLike(text);
    List<IllegalArgumentException> objections = new ArrayList<>();
    boolean taken = false;
    for (Map.Entry<Key, Values> each : byKey.entrySet()) {
      try {
        if (each.getKey().isAddress() || !onlyAddresses) {
          each.getKey().expect(text, each.getValue());
          taken = true;
        }
      } catch (IllegalArgumentException objection) {
        objections.add(objection);
      }
    }
    return taken ? null : objections.get(0);
  }

  /** Adds a glob, which may be an address range too. */
  public void add(String glob) {
    if (glob.indexOf('*') >= 0) {
      addPattern(Glob.of(glob)::matches);
      return;
    }
    addExact(glob);
    IPAddress range = RANGE.matcher(glob).matches() ? Addresses.parseRange(glob) : null;
    if (range != null) {
      addRange(range);
    }
  }

  public void addIgnoringCase(String glob) {
    if (glob.indexOf('*') >= 0) {
      addPattern(Glob.ignoringCase(glob)::matches);
    } else {
      inLowerCase.putIfAbsent(LetterCase.fold(glob), rank);
    }
  }

  public void addExact(String value) {
    exact.putIfAbsent(value, rank);
  }

  public void addPattern(Predicate<String> pattern) {
    patterns.putIfAbsent(pattern, rank);
  }

  public void addRange(IPAddress range) {
    if (ranges == null) {
      ranges = new Ranges();
    }
    ranges.add(range, rank);
  }

  /**
   * Adds a value that says more than the key does.
   *
   * @param surplus what that is, as in {@code a port}
   * @throws IllegalArgumentException in an override
   */
  public void addTestOfCall(String surplus, Predicate<Call> test) {
    if (ofCalls == null) {
      throw new IllegalArgumentException(
          "an override cannot name " + surplus + ", as calls are counted without it");
    }
    ofCalls.add(test);
  }

  public boolean contains(@Nullable String value) {
    return value != null && !value.isEmpty() && rankOf(value) != NONE;
  }

  boolean holdFor(Key key, Call call) {
    for (int i = 0; ofCalls != null && i < ofCalls.size(); i++) {
      if (ofCalls.get(i).test(call)) {
        return true;
      }
    }
    return key.isAmong(this, call);
  }

  Map<String, Integer> exactRanks() {
    return exact;
  }

  int rankOf(String value) {
    int best = exact.getOrDefault(value, NONE);
    if (!inLowerCase.isEmpty()) {
      best = Math.min(best, inLowerCase.getOrDefault(LetterCase.fold(value), NONE));
    }
    if (ranges != null && best > 0) {
      best = Math.min(best, ranges.rankOf(value));
    }
    for (Map.Entry<Predicate<String>, Integer> pattern : patterns.entrySet()) {
      if (pattern.getValue() >= best || pattern.getKey().test(value)) {
        return Math.min(best, pattern.getValue());
      }
    }
    return best;
  }
}
