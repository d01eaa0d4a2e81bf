package dev.ratelimit.rule;

import dev.ratelimit.limit.Rate;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Parses numbers, durations and rates. Each method throws IllegalArgumentException, with a message
 * for the operator, at a text that is bad or could be read in two ways.
 */
final class Quantities {
  private static final int MOST_MONTHS = 120;
  private static final String NUMBER = "([0-9.][0-9.,_]{0,39}+)";
  private static final Pattern GROUPED = Pattern.compile("[1-9]\\d{0,2}(?:[,_]\\d{3})+");
  private static final Pattern GROUPED_BY_POINTS = Pattern.compile("[1-9]\\d{0,2}(?:\\.\\d{3})+");
  private static final Pattern DECIMAL = Pattern.compile("\\d*\\.?\\d+");
  private static final Pattern BARE_NUMBER = Pattern.compile(NUMBER);
  private static final Pattern DURATION = Pattern.compile(NUMBER + "?\\h*+(\\p{L}++)");
  private static final Pattern RATE =
      Pattern.compile(NUMBER + "\\h*+(?:(?:r|reqs?|requests?|calls?)\\h*+)?(?:/|per\\h)\\h*+(.++)");

  private Quantities() {}

  /** Parses a whole number from 1 to {@code most}. */
  static long whole(String setting, String text, long most) {
    BigDecimal number = BARE_NUMBER.matcher(text).matches() ? number(text) : BigDecimal.ZERO;
    if (number.signum() == 0 || number.scale() > 0 || exceeds(number, most)) {
      throw bad("%s is a whole number from 1 to %s, not \"%s\"", setting, Words.count(most), text);
    }
    return number.longValueExact();
  }

  static boolean flag(String setting, String text) {
    List<String> words = Arrays.asList("true", "yes", "on", "false", "no", "off");
    int index = words.indexOf(LetterCase.fold(text));
    if (index < 0) {
      throw bad("%s is true or false, not \"%s\"", setting, text);
    }
    return index < words.size() / 2;
  }

  static long maxWait(String text) {
    if (text.equalsIgnoreCase("forever")) {
      return Rule.FOREVER;
    }
    if (!BARE_NUMBER.matcher(text).lookingAt()) {
      throw bad("max-wait is 0, a duration such as 500ms or 5s, or forever, not \"%s\"", text);
    }
    return duration(text);
  }

  /** Returns nanoseconds. Only 0 needs no unit. */
  static long duration(String text) {
    if (BARE_NUMBER.matcher(text).matches()) {
      if (number(text).signum() == 0) {
        return 0;
      }
      throw bad("%s needs a unit, as in %<sms or %<ss", text);
    }
    Matcher parts = DURATION.matcher(LetterCase.fold(text));
    if (!parts.matches() || parts.group(1) == null) {
      throw bad("\"%s\" is not a duration; write a number and one unit, as in 500ms or 90s", text);
    }
    return nanos(parts);
  }

  static Rate rate(String text) {
    if (BARE_NUMBER.matcher(text).matches()) {
      throw bad("a limit needs a period, as in \"%s/s\" or \"%<s/min\"", text);
    }
    Matcher rate = RATE.matcher(LetterCase.fold(text));
    Matcher period = DURATION.matcher(rate.matches() ? rate.group(2) : "");
    if (!period.matches()) {
      throw bad(
          "\"%s\" is not a limit; write N/period, as in \"200/s\" or \"100/10s\","
              + " or a list, as in [\"10/s\", \"5000/h\"]",
          text);
    }
    BigDecimal permits = number(rate.group(1));
    boolean monthly = period.group(2).matches("mo|months?");
    long periodNanos = monthly ? months(period) * Rate.MONTH : nanos(period);
    if (periodNanos == 0) {
      throw bad("the period of \"%s\" must be longer than 0", text);
    }
    if (exceeds(permits, Rate.MAX_PERMITS)) {
      throw bad("\"%s\" has more than %s permits", text, Words.count(Rate.MAX_PERMITS));
    }
    if (monthly && permits.scale() > 0) {
      throw bad("\"%s\" is not a whole number of permits", text);
    }
    if (monthly) {
      return Rate.perMonths(permits.longValueExact(), months(period));
    }
    return permits.scale() > 0
        ? fractionalRate(text, permits, periodNanos)
        : new Rate(permits.longValueExact(), periodNanos);
  }

  /** 0.5/s can only mean 1/2s. To read 2.5/s as 5/2s would allow a burst that nobody asked for. */
  private static Rate fractionalRate(String text, BigDecimal permits, long periodNanos) {
    BigInteger scale = BigInteger.TEN.pow(permits.scale());
    BigInteger common = permits.unscaledValue().gcd(scale);
    BigInteger whole = permits.unscaledValue().divide(common);
    BigInteger period = scale.divide(common).multiply(BigInteger.valueOf(periodNanos));
    if (exceeds(new BigDecimal(period), Rate.MAX_PERIOD)
        || exceeds(new BigDecimal(whole), Rate.MAX_PERMITS)) {
      throw bad("\"%s\" is not a whole number of permits", text);
    }
    Rate rate = new Rate(whole.longValue(), period.longValue());
    if (rate.permits() > 1) {
      throw bad(
          "\"%s\" is not a whole number of permits; \"%s\" has that rate", text, Words.rate(rate));
    }
    return rate;
  }

  private static int months(Matcher period) {
    String count = period.group(1);
    return count == null ? 1 : (int) whole("a number of months", count, MOST_MONTHS);
  }

  private static long nanos(Matcher duration) {
    BigDecimal count = duration.group(1) == null ? BigDecimal.ONE : number(duration.group(1));
    BigDecimal nanos = count.multiply(BigDecimal.valueOf(unit(duration.group(2))));
    if (exceeds(nanos, Rate.MAX_PERIOD)) {
      throw bad("\"%s\" is longer than %s", duration.group(), Words.duration(Rate.MAX_PERIOD));
    }
    return nanos.setScale(0, RoundingMode.CEILING).longValueExact();
  }

  private static long unit(String name) {
    for (Unit unit : Unit.values()) {
      if (unit.isCalled(name)) {
        return unit.nanos;
      }
    }
    if (name.matches("w|weeks?")) {
      return 7 * Unit.DAY.nanos;
    }
    if (name.matches("mo|y|(month|year)s?")) {
      throw bad("unknown unit \"%s\"; count in days, as in 30d", name);
    }
    // The nearest in spelling may be thousands of times off, so none is suggested.
    throw bad("unknown unit \"%s\"; use one of ms, s, min, h, day", name);
  }

  private static BigDecimal number(String text) {
    if (GROUPED_BY_POINTS.matcher(text).matches()) {
      throw bad("\"%s\" could be thousands or a fraction; write it without a point", text);
    }
    String plain = GROUPED.matcher(text).matches() ? text.replaceAll("[,_]", "") : text;
    if (!DECIMAL.matcher(plain).matches()) {
      throw bad("\"%s\" is not a number; write it as in 1000 or 0.5", text);
    }
    return new BigDecimal(plain).stripTrailingZeros();
  }

  private static boolean exceeds(BigDecimal number, long most) {
    return number.compareTo(BigDecimal.valueOf(most)) > 0;
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not among the agent's libraries.
  private static IllegalArgumentException bad(String format, Object... values) {
    return new IllegalArgumentException(String.format(Locale.ROOT, format, values));
  }
}
