package dev.ratelimit.rule;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code during}: a rule is on whenever the clocks of a zone show a time in one of its periods. */
final class WeeklyHours implements Hours {
  private static final long FIRST_MONDAY = DAYS.toMillis(4);

  /** The minutes of two weeks from a Monday, so that a search from the first need not wrap. */
  private final BitSet minutes = new BitSet();

  private final ZoneRules zone;

  /** Spares all calls but the first of each stretch the calendar's arithmetic. */
  private volatile Stretch latest = new Stretch(0, 0, false);

  private WeeklyHours(List<WeeklyPeriod> periods, ZoneId zone) {
    this.zone = zone.getRules();
    periods.forEach(period -> period.addTo(minutes));
    for (int minute = 0; minute < WeeklyPeriod.WEEK; minute++) {
      minutes.set(minute + WeeklyPeriod.WEEK, minutes.get(minute));
    }
  }

  /** Returns null if the rule is always on, or after recording what is wrong. */
  static @Nullable Hours read(Setting during, @Nullable ZoneId zone, Description description) {
    List<WeeklyPeriod> periods = during.each(WeeklyPeriod::new);
    if (zone == null && during.isPresent()) {
      during.problem(
          "during needs a time zone; at the top of the file, write one such as"
              + " time-zone = \"Europe/Berlin\"");
    }
    if (zone == null || periods.isEmpty()) {
      return null;
    }
    String words = periods.stream().map(WeeklyPeriod::toString).collect(joining(" or "));
    description.narrow("during " + words + " (" + zone + ")");
    WeeklyHours hours = new WeeklyHours(periods, zone);
    return hours.minutes.nextClearBit(0) < WeeklyPeriod.WEEK ? hours : null;
  }

  @Override
  public long onFor(long epochMillis) {
    Stretch stretch = latest;
    if (epochMillis < stretch.from || epochMillis >= stretch.until) {
      stretch = stretchFrom(epochMillis);
      latest = stretch;
    }
    return stretch.on ? MILLISECONDS.toNanos(stretch.until - epochMillis) : 0;
  }

  private Stretch stretchFrom(long from) {
    boolean on = minutes.get(minuteOf(from));
    long time = from;
    while (minutes.get(minuteOf(time)) == on) {
      int minute = minuteOf(time);
      int next = on ? minutes.nextClearBit(minute) : minutes.nextSetBit(minute);
      long due = time + MINUTES.toMillis(next) - intoWeek(time);
      ZoneOffsetTransition change = zone.nextTransition(Instant.ofEpochMilli(time));
      time = change == null ? due : Math.min(due, change.getInstant().toEpochMilli());
    }
    return new Stretch(from, time, on);
  }

  private int minuteOf(long time) {
    return (int) MILLISECONDS.toMinutes(intoWeek(time));
  }

  private long intoWeek(long time) {
    long offset = SECONDS.toMillis(zone.getOffset(Instant.ofEpochMilli(time)).getTotalSeconds());
    return Math.floorMod(time + offset - FIRST_MONDAY, DAYS.toMillis(7));
  }

  /** A time throughout which the rule is on, or off. */
  private static final class Stretch {
    final long from;
    final long until;
    final boolean on;

    Stretch(long from, long until, boolean on) {
      this.from = from;
      this.until = until;
      this.on = on;
    }
  }
}
