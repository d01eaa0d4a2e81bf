package dev.ratelimit.rule;

import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads the top-level {@code time-zone}. The JVM's own zone is never used: hosts differ in it. */
final class TimeZones {
  static final String SETTING = "time-zone";

  private TimeZones() {}

  /** Returns null if the file names no zone. A bad one gives UTC, and is problem enough. */
  static @Nullable ZoneId read(Setting top) {
    Setting setting = top.get(SETTING);
    ZoneId zone = setting.one(TimeZones::parse);
    return zone == null && setting.isPresent() ? ZoneOffset.UTC : zone;
  }

  private static ZoneId parse(String text) {
    for (String name : ZoneId.getAvailableZoneIds()) {
      // Only some Javas know EST and its like, and then without the summer time that is meant.
      if (name.equalsIgnoreCase(text) && !name.matches("[EMH]ST")) {
        return ZoneId.of(name);
      }
    }
    String offset = LetterCase.upper(text);
    if (!offset.matches("Z|(UTC|GMT)?[+-].*")) {
      throw unknown(text);
    }
    try {
      return ZoneId.of(offset);
    } catch (DateTimeException bad) {
      throw unknown(text);
    }
  }

  private static IllegalArgumentException unknown(String text) {
    Map<String, String> regions = new TreeMap<>();
    for (String name : new TreeSet<>(ZoneId.getAvailableZoneIds())) {
      if (name.contains("/") && !name.matches("(Etc|SystemV)/.*")) {
        regions.put(name, name);
        regions.putIfAbsent(name.substring(name.lastIndexOf('/') + 1), name);
      }
    }
    // An abbreviation such as EST is near to names on other continents.
    String nearest =
        text.length() < 5 ? null : Spelling.nearest(text.replace(' ', '_'), regions.keySet());
    return new IllegalArgumentException(
        "unknown time zone \""
            + text
            + (nearest == null
                ? "\"; write a region such as \"America/New_York\", UTC, or \"+05:30\""
                : "\"; did you mean \"" + regions.get(nearest) + "\"?"));
  }
}
