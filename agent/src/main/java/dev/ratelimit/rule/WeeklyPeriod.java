package dev.ratelimit.rule;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One value of {@code during}: days, times of day, or both, as in {@code Mon-Fri 08:00-18:00}. */
final class WeeklyPeriod {
  private static final int HOUR = 60;
  private static final int DAY = 24 * HOUR;
  static final int WEEK = 7 * DAY;

  private static final int LONGEST_TEXT = 200;
  private static final List<String> DAYS =
      Arrays.asList("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday");
  private static final Pattern TIME = Pattern.compile("(\\d\\d?)(?:[:.]?(\\d\\d))? ?(am|pm)?");

  private final String text;
  private final BitSet days = new BitSet();
  private final StringJoiner dayWords = new StringJoiner(",").setEmptyValue("every day");

  /** Minutes from the midnight with which each of the days begins. They may run into the next. */
  private final BitSet minutes = new BitSet();

  private final StringJoiner timeWords = new StringJoiner(",", " ", "").setEmptyValue("");

  /** Throws IllegalArgumentException, with a message for the operator, at a bad text. */
  WeeklyPeriod(String text) {
    this.text = text;
    if (text.length() > LONGEST_TEXT) {
      throw new IllegalArgumentException("a period is too long; write several as a list");
    }
    String plain =
        LetterCase.fold(text)
            .replaceAll("\\h+", " ")
            .replaceAll(" ?(\\p{Pd}|\\.\\.|\\bto\\b) ?", "-")
            .replaceAll(" ?(,|&|\\band\\b) ?", ",")
            .replace("every day", "daily");
    String dayPart = plain.replaceFirst("[ ,:]*\\d.*", "");
    String timePart = plain.substring(dayPart.length()).replaceFirst("^[ ,:]+", "");
    if (dayPart.isEmpty()) {
      days.set(0, DAYS.size());
    } else {
      Arrays.stream(dayPart.split("[ ,]+", -1)).forEach(this::addDays);
    }
    if (timePart.isEmpty()) {
      minutes.set(0, DAY);
    } else {
      Arrays.stream(timePart.split(",", -1)).forEach(this::addTimes);
    }
  }

  /** Sets the minutes of a week, from Monday at midnight, that the period covers. */
  void addTo(BitSet week) {
    days.stream().forEach(day -> minutes.stream().forEach(m -> week.set((day * DAY + m) % WEEK)));
  }

  private void addDays(String range) {
    String[] ends =
        range
            .replaceFirst("^weekdays?$", "mon-fri")
            .replaceFirst("^weekends?$", "sat-sun")
            .replaceFirst("^daily$", "mon-sun")
            .split("-", -1);
    if (ends.length > 2) {
      throw malformed();
    }
    int first = day(ends[0]);
    int last = day(ends[ends.length - 1]);
    for (int day = first; day != last; day = (day + 1) % DAYS.size()) {
      days.set(day);
    }
    days.set(last);
    dayWords.add(shortName(first) + (first == last ? "" : "-" + shortName(last)));
  }

  private int day(String word) {
    if (word.isEmpty()) {
      throw malformed();
    }
    for (int day = 0; day < DAYS.size(); day++) {
      if (word.length() > 1 && (DAYS.get(day).toLowerCase(Locale.ROOT) + 's').startsWith(word)) {
        return day;
      }
    }
    throw new IllegalArgumentException(Spelling.unknown("day", word, DAYS));
  }

  private void addTimes(String range) {
    String[] ends = range.split("-", -1);
    if (ends.length != 2) {
      throw malformed();
    }
    int from = minute(ends[0]) % DAY;
    int until = minute(ends[1]);
    boolean halfDays = ends[0].endsWith("m");
    // 9-5 and 9:00-5:00 are more likely an office's day than twenty hours.
    boolean lacksPm = until < from && from < 13 * HOUR && !halfDays && !ends[1].startsWith("0");
    if (lacksPm || halfDays != ends[1].endsWith("m")) {
      throw new IllegalArgumentException(
          "\"" + range + "\" could be read in two ways; write it as in 09:00-17:00 or 9am-5pm");
    }
    if (from == until) {
      throw new IllegalArgumentException(
          "\"" + range + "\" ends as it begins; for whole days, write 00:00-24:00");
    }
    minutes.set(from, until > from ? until : until + DAY);
    timeWords.add(clock(from) + "-" + clock(until));
  }

  private int minute(String time) {
    Matcher parts = TIME.matcher(time);
    if (!parts.matches()) {
      throw malformed();
    }
    int hour = Integer.parseInt(parts.group(1));
    int minute = parts.group(2) == null ? 0 : Integer.parseInt(parts.group(2));
    String half = parts.group(3);
    if (minute >= HOUR || hour * HOUR + minute > DAY || (half != null && hour > 12)) {
      throw new IllegalArgumentException("\"" + time + "\" is no time of day");
    }
    return (half == null ? hour : hour % 12 + (half.equals("pm") ? 12 : 0)) * HOUR + minute;
  }

  private IllegalArgumentException malformed() {
    return new IllegalArgumentException(
        "\""
            + text
            + "\" is not a period; write days and then times, as in \"Mon-Fri 08:00-18:00\","
            + " or a list, as in [\"Mon-Fri 22:00-06:00\", \"Sat,Sun\"]");
  }

  private static String shortName(int day) {
    return DAYS.get(day).substring(0, 3);
  }

  private static String clock(int minute) {
    return String.format(Locale.ROOT, "%02d:%02d", minute / HOUR, minute % HOUR);
  }

  @Override
  public String toString() {
    return dayWords.toString() + timeWords;
  }
}
