package dev.ratelimit.simulate;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads the time of a line, which its format may spread over several parts. */
final class TimeFormat {
  static final String COMMON = "dd/MMM/yyyy:HH:mm:ss Z";
  static final long SECOND = 1_000_000_000;

  /** The year 2150. After it, a time and a wait might not fit in a long. */
  private static final long LAST_SECOND = 5_680_281_600L;

  private static final int SECONDS_AT = "dd/MMM/yyyy:HH:mm:".length();
  private static final String STRFTIME =
      "Y=yyyy y=yy m=MM b=MMM B=MMMM d=dd a=EEE H=HH M=mm S=ss z=Z F=yyyy-MM-dd T=HH:mm:ss ";

  /** Whether the time is that at which the request ended. */
  boolean isEnd;

  private final List<String> patterns = new ArrayList<>();
  private DateTimeFormatter formatter = formatterOf(COMMON);

  /** The part that counts from 1970, which is then read alone, and its unit. */
  private int epochPart = -1;

  private long epochUnit;
  private boolean common;

  /** A formatter takes longer than all the rest of a line, so it runs once for each minute. */
  private final Map<String, Long> minutes = new HashMap<>();

  private String lastText = "";
  private long lastTime;

  /** Adds a part, in the syntax of strftime or of SimpleDateFormat, and returns a sample of it. */
  String add(String written) {
    isEnd |= written.startsWith("end:");
    String pattern = written.replaceFirst("^(begin|end):", "").replaceFirst("\\|.*", "");
    if (pattern.matches("[mu]?sec")) {
      epochPart = patterns.size();
      epochUnit = pattern.equals("sec") ? SECOND : pattern.equals("msec") ? 1_000_000 : 1_000;
      patterns.add("");
      return "";
    }
    try {
      String translated = translate(pattern);
      patterns.add(translated);
      String whole = String.join("|", patterns);
      formatter = formatterOf(whole);
      common = whole.replace(".SSS", "").matches("dd/MMM/yyyy:HH:mm:ss Z{1,3}");
      return formatterOf(translated).format(Instant.EPOCH.atZone(ZoneOffset.UTC));
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new BadInput("--format cannot read the time %{" + written + "}t: " + e.getMessage());
    }
  }

  private static String translate(String pattern) {
    if (pattern.matches("[mu]sec_frac")) {
      return pattern.startsWith("m") ? "SSS" : "SSSSSS";
    }
    if (!pattern.contains("%")) {
      return pattern.isEmpty() ? COMMON : pattern.replaceAll("[\\[\\]]", "");
    }
    StringBuilder translated = new StringBuilder();
    for (int i = 0; i < pattern.length(); i++) {
      char c = pattern.charAt(i);
      if (c != '%' || i + 1 == pattern.length()) {
        translated.append(Character.isLetter(c) ? "'" + c + "'" : c == '[' || c == ']' ? "" : c);
        continue;
      }
      int at = STRFTIME.indexOf(pattern.charAt(++i) + "=");
      if (at < 0) {
        throw new IllegalArgumentException("%" + pattern.charAt(i) + " is not supported");
      }
      translated.append(STRFTIME, at + 2, STRFTIME.indexOf(' ', at));
    }
    return translated.toString();
  }

  private static DateTimeFormatter formatterOf(String pattern) {
    // No server knows this letter. The builder takes it for padding, and then fails in odd ways.
    if (pattern.replaceAll("'[^']*+'", "").contains("p")) {
      throw new IllegalArgumentException("Unknown pattern letter: p");
    }
    // Only a strict formatter refuses 31 February, and it takes yyyy for a year only in an era.
    return new DateTimeFormatterBuilder()
        .appendPattern(pattern)
        .parseDefaulting(ChronoField.ERA, 1)
        .toFormatter(Locale.ENGLISH)
        .withResolverStyle(ResolverStyle.STRICT);
  }

  /** Returns nanoseconds since 1970 from the parts' texts with a bar between them, or else -1. */
  long parse(String text) {
    if (!text.equals(lastText)) {
      try {
        lastTime = parseAnew(text.replace("[", "").replace("]", ""));
      } catch (DateTimeException | IndexOutOfBoundsException unreadable) {
        lastTime = -1;
      }
      lastText = text;
    }
    return lastTime;
  }

  private long parseAnew(String text) {
    if (epochPart >= 0) {
      String[] pieces = text.split("\\|", -1);
      String number = pieces[epochPart];
      boolean hasFraction =
          epochPart + 1 < pieces.length && patterns.get(epochPart + 1).matches("S+");
      long time = nanosIn(hasFraction ? number + '.' + pieces[epochPart + 1] : number, epochUnit);
      return time > LAST_SECOND * SECOND ? -1 : time;
    }
    if (!common) {
      return parseWith(formatter, text);
    }
    int zone = text.indexOf(' ');
    long seconds = nanosIn(text.substring(SECONDS_AT, zone), SECOND);
    if (minutes.size() > 1000) {
      minutes.clear();
    }
    long minute =
        minutes.computeIfAbsent(
            text.substring(0, SECONDS_AT) + "00" + text.substring(zone),
            start -> parseWith(formatterOf(COMMON), start));
    return seconds < 0 || seconds >= 61 * SECOND || minute < 0 ? -1 : minute + seconds;
  }

  private static long parseWith(DateTimeFormatter formatter, String text) {
    TemporalAccessor parsed = formatter.parse(text);
    ZoneId zone = parsed.query(TemporalQueries.zone());
    Instant time =
        LocalDateTime.from(parsed).atZone(zone == null ? ZoneOffset.UTC : zone).toInstant();
    long second = time.getEpochSecond();
    return second < 0 || second > LAST_SECOND ? -1 : second * SECOND + time.getNano();
  }

  /** Returns the nanoseconds in a decimal number of units, or -1 if it is none or too large. */
  static long nanosIn(String number, long unit) {
    long whole = 0;
    long fraction = 0;
    long worth = -1;
    for (int i = 0; i < number.length(); i++) {
      int digit = number.charAt(i) - '0';
      if (number.charAt(i) == '.' && worth < 0) {
        worth = unit;
      } else if (digit < 0 || digit > 9 || whole >= Long.MAX_VALUE / 100) {
        return -1;
      } else if (worth < 0) {
        whole = whole * 10 + digit;
      } else {
        worth /= 10;
        fraction += digit * worth;
      }
    }
    return number.isEmpty() || whole >= Long.MAX_VALUE / unit ? -1 : whole * unit + fraction;
  }
}
