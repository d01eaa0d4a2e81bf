package dev.ratelimit.limit;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;

/**
 * Windows of unequal length: months, or periods that a change of the clocks stretches and shrinks.
 * Each begins when the local time first reaches its start.
 */
final class CalendarWindows extends Windows {
  private static final LocalDateTime LOCAL_EPOCH = LocalDateTime.of(1970, 1, 1, 0, 0);

  private final Rate rate;
  private final ZoneRules zone;

  /** The window last asked about, which spares nearly every call the calendar's arithmetic. */
  private volatile Window latest = new Window(0, 0, 0);

  CalendarWindows(Rate rate, ZoneRules zone) {
    this.rate = rate;
    this.zone = zone;
  }

  @Override
  long into(long time) {
    return time - at(time).start;
  }

  @Override
  long length(long start, long windows) {
    if (windows > Meter.LONGEST_WAIT / rate.periodNanos() + 1) {
      return Nanos.CEILING;
    }
    Window first = at(start);
    long end = windows == 1 ? first.end : startOf(first.number + windows);
    return Math.min(end - start, Nanos.CEILING);
  }

  @Override
  long ended(long start, long time) {
    long first = at(start).number;
    return at(time).number - first;
  }

  private Window at(long time) {
    Window window = latest;
    if (time < window.start || time >= window.end) {
      long number = numberByLocalTime(time);
      // Clocks that were put back show a time of a window that has ended.
      while (startOf(number + 1) <= time) {
        number++;
      }
      window = new Window(number, startOf(number), startOf(number + 1));
      latest = window;
    }
    return window;
  }

  private long numberByLocalTime(long time) {
    int offset = zone.getOffset(Instant.EPOCH.plusNanos(time)).getTotalSeconds();
    long local = time + Duration.ofSeconds(offset).toNanos();
    return rate.months() > 0
        ? ChronoUnit.MONTHS.between(LOCAL_EPOCH, LOCAL_EPOCH.plusNanos(local)) / rate.months()
        : Math.floorDiv(local - FIRST_MONDAY, rate.periodNanos());
  }

  private long startOf(long number) {
    LocalDateTime local =
        rate.months() > 0
            ? LOCAL_EPOCH.plusMonths(number * rate.months())
            : LOCAL_EPOCH.plusNanos(FIRST_MONDAY + number * rate.periodNanos());
    ZoneOffsetTransition change = zone.getTransition(local);
    Instant start =
        change != null && change.isGap()
            ? change.getInstant()
            : local.toInstant(zone.getOffset(local));
    return Duration.between(Instant.EPOCH, start).toNanos();
  }

  private static final class Window {
    final long number;
    final long start;
    final long end;

    Window(long number, long start, long end) {
      this.number = number;
      this.start = start;
      this.end = end;
    }
  }
}
