package dev.ratelimit.rule;

import static java.util.stream.Collectors.joining;

import dev.ratelimit.limit.Rate;
import java.util.Arrays;
import java.util.List;

/** Writes quantities for people, the same in every locale. A rules file can read them back. */
public final class Words {
  private static final int MOST_VALUES_SHOWN = 5;
  private static final List<String> NO_SECRETS = Arrays.asList("*", "true", "false", "null");

  private Words() {}

  /** Returns a text such as {@code 5/min} or {@code 100/10s}, which is exact. */
  public static String rate(Rate rate) {
    return rate.permits() + "/" + period(rate);
  }

  /**
   * Returns a text such as {@code 250ms}, {@code 1.2s} or {@code forever}. It is rounded up to a
   * tenth of its unit, so that whoever waits that long has waited enough.
   */
  public static String duration(long nanos) {
    if (nanos == Rule.FOREVER) {
      return "forever";
    }
    for (Unit unit : Unit.values()) {
      // 100s says more than 1.7min.
      boolean fits = unit.nanos <= Unit.SECOND.nanos || nanos % unit.nanos == 0;
      if (nanos >= (fits ? unit.nanos : 2 * unit.nanos)) {
        long tenths = (nanos % unit.nanos * 10 + unit.nanos - 1) / unit.nanos;
        long whole = nanos / unit.nanos + tenths / 10;
        return whole + (tenths % 10 == 0 ? "" : "." + tenths) + unit.symbol();
      }
    }
    return "0s";
  }

  /** Reads a rate as a rules file does, or throws IllegalArgumentException with the reason. */
  public static Rate parseRate(String text) {
    return Quantities.rate(text);
  }

  /** Reads a duration as a rules file does, or throws IllegalArgumentException with the reason. */
  public static long parseDuration(String text) {
    return Quantities.duration(text);
  }

  /** Returns a number that is not negative with its thousands apart, as in {@code 100,000}. */
  public static String count(long number) {
    StringBuilder digits = new StringBuilder(Long.toString(number));
    for (int at = digits.length() - 3; at > 0; at -= 3) {
      digits.insert(at, ',');
    }
    return digits.toString();
  }

  /** Returns a number of things, such as "1 call" or "1,000 calls". */
  public static String count(long number, String thing) {
    return count(number) + " " + thing + (number == 1 ? "" : "s");
  }

  static String names(List<Key> alternatives) {
    return alternatives.stream().map(Key::name).collect(joining(" or "));
  }

  /** Returns some of the values that a file gives for keys, or only their number if secret. */
  static String values(List<String> values, List<Key> keys) {
    if (keys.stream().anyMatch(Key::isSecret) && !NO_SECRETS.containsAll(values)) {
      return values.size() == 1 ? "a given value" : "one of " + count(values.size()) + " values";
    }
    int shown = values.size() > MOST_VALUES_SHOWN ? MOST_VALUES_SHOWN - 1 : values.size();
    return String.join(" or ", values.subList(0, shown))
        + (shown < values.size() ? " or one of " + count(values.size() - shown) + " more" : "");
  }

  static String period(Rate rate) {
    if (rate.months() > 0) {
      return rate.months() == 1 ? "month" : rate.months() + "months";
    }
    long nanos = rate.periodNanos();
    if (nanos == Unit.DAY.nanos) {
      return "day";
    }
    for (Unit unit : Unit.values()) {
      if (nanos % unit.nanos == 0) {
        return nanos == unit.nanos ? unit.symbol() : nanos / unit.nanos + unit.symbol();
      }
    }
    throw new AssertionError("a nanosecond divides every period");
  }
}
