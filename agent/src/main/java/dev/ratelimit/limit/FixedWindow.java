package dev.ratelimit.limit;

import java.time.ZoneId;
import java.time.ZoneOffset;

/**
 * Allows N permits in each window. Windows are laid end to end from a Monday at midnight, or from
 * January, so they follow the calendar of a time zone. A cost above N fills the windows that
 * follow.
 */
public final class FixedWindow extends RatedLimit {
  private final Windows windows;
  private final long calendar;

  /** Makes a limit that follows the calendar of UTC. */
  public FixedWindow(Rate rate) {
    this(rate, ZoneOffset.UTC);
  }

  /** Makes a limit that follows the calendar of a zone. */
  public FixedWindow(Rate rate, ZoneId zone) {
    super(rate, "fixed-window");
    this.windows = Windows.of(rate, zone);
    ZoneId plain = zone.normalized();
    long place =
        plain.equals(ZoneOffset.UTC) ? 0 : Integer.toUnsignedLong(plain.getId().hashCode());
    this.calendar = 2 * place + Math.min(1, rate.months());
  }

  /** Tells zones apart, and a month from 30 days, alike in every JVM. */
  @Override
  public long tuning() {
    return calendar;
  }

  /** One window's permits at its very end, and the next one's at its start. */
  @Override
  public long largestBurst() {
    return 2 * capacity();
  }

  @Override
  public long mostBytesPerKey() {
    return 40;
  }

  @Override
  public Meter newMeter() {
    return new Count();
  }

  private final class Count implements Meter {
    /** When the window of the last take began. */
    private long start;

    /** How long that window lasts, or 0 before the first take. */
    private long length;

    private long used;

    @Override
    public long waitFor(long now, long ahead, long cost) {
      long position = usedAt(now) + Pace.bounded(ahead) + Math.min(cost, pace.permits);
      if (position <= pace.permits) {
        return 0;
      }
      long passed = isCurrent(now) ? now - start : windows.into(now);
      long wait = windows.length(now - passed, pace.periodsBefore(position)) - passed;
      return Math.min(wait, LONGEST_WAIT);
    }

    @Override
    public void take(long now, long cost, boolean waited) {
      if (!isCurrent(now)) {
        used = usedAt(now);
        start = now - windows.into(now);
        length = windows.length(start, 1);
      }
      used += cost;
    }

    @Override
    public void refund(long takenAt, long cost) {
      if (takenAt - start >= 0) {
        used = Math.max(0, used - cost);
      }
    }

    @Override
    public double usage(long now) {
      return Math.min(1, (double) usedAt(now) / pace.permits);
    }

    @Override
    public long idleFrom() {
      if (length == 0) {
        return Long.MIN_VALUE;
      }
      return Nanos.after(start, windows.length(start, pace.periodsBefore(used + pace.permits)));
    }

    @Override
    public void tellUse(long now, Use use) {
      long permits = usedAt(now);
      if (permits > 0) {
        // When in the window they were taken is not known, so they count as the latest possible.
        use.taken(now, (double) permits);
      }
    }

    @Override
    public double inherit(long now, long takenAt, double permits) {
      if (now - takenAt > windows.into(now)) {
        return 0;
      }
      long fitting = Math.min((long) Math.ceil(permits), pace.permits - usedAt(now));
      take(now, fitting, false);
      return Math.max(0, permits - (double) fitting);
    }

    /** A stale time counts as part of the last take's window. */
    private boolean isCurrent(long now) {
      return length > 0 && now - start < length;
    }

    private long usedAt(long now) {
      if (isCurrent(now)) {
        return used;
      }
      if (used <= pace.permits) {
        return 0;
      }
      long ended = windows.ended(start, now);
      return ended > used / pace.permits ? 0 : used - ended * pace.permits;
    }
  }
}
