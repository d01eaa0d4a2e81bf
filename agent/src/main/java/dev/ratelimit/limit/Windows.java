package dev.ratelimit.limit;

import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneRules;
import java.util.concurrent.TimeUnit;

/** Where the windows of a {@link FixedWindow} lie. Times are nanoseconds since 1970 UTC. */
abstract class Windows {
  /** 1970-01-05 00:00, so that weeks start on Mondays. */
  static final long FIRST_MONDAY = TimeUnit.DAYS.toNanos(4);

  static Windows of(Rate rate, ZoneId zone) {
    ZoneRules rules = zone.getRules();
    // Short windows run on through a change of the clocks, or a second could last an hour.
    boolean stretches = !rules.isFixedOffset() && rate.periodNanos() > TimeUnit.HOURS.toNanos(1);
    if (stretches || rate.months() > 0) {
      return new CalendarWindows(rate, rules);
    }
    long offset = TimeUnit.SECONDS.toNanos(rules.getStandardOffset(Instant.MAX).getTotalSeconds());
    return new Even(new Pace(rate), FIRST_MONDAY - offset);
  }

  /** Returns how long ago the window that holds a time began. */
  abstract long into(long time);

  /** Returns how long so many windows last from the start of one, up to {@link Nanos#CEILING}. */
  abstract long length(long start, long windows);

  /** Returns how many windows have ended from the start of one until a later time. */
  abstract long ended(long start, long time);

  private static final class Even extends Windows {
    private final Pace pace;
    private final long origin;

    Even(Pace pace, long origin) {
      this.pace = pace;
      this.origin = origin;
    }

    @Override
    long into(long time) {
      return Math.floorMod(time % pace.period - origin, pace.period);
    }

    @Override
    long length(long start, long windows) {
      return pace.nanosOfPeriods(windows);
    }

    @Override
    long ended(long start, long time) {
      return (time - start) / pace.period;
    }
  }
}
