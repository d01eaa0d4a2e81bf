package dev.ratelimit.limit;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** One meter on a fake clock, used as the gate uses it. Times are relative to the origin. */
final class Timeline {
  static final long MICROS = 1_000;
  static final long MILLIS = 1_000_000;
  static final long SECOND = 1_000_000_000;
  static final long MINUTE = 60 * SECOND;
  static final long HOUR = 60 * MINUTE;
  static final long DAY = 24 * HOUR;

  /** A Monday at midnight. */
  static final long ORIGIN = Instant.parse("2026-03-02T00:00:00Z").getEpochSecond() * SECOND;

  private final Meter meter;
  private final long origin;
  private long time;

  Timeline(Limit limit) {
    this(limit, ORIGIN);
  }

  Timeline(Limit limit, long origin) {
    this.meter = limit.newMeter();
    this.origin = origin;
  }

  static Rate perSecond(long permits) {
    return new Rate(permits, SECOND);
  }

  long time() {
    return time;
  }

  Timeline at(long newTime) {
    time = newTime;
    return this;
  }

  Timeline after(long pause) {
    return at(time + pause);
  }

  long waitFor(long cost) {
    return waitBehind(0, cost);
  }

  long waitBehind(long ahead, long cost) {
    return meter.waitFor(origin + time, ahead, cost);
  }

  double usage() {
    return meter.usage(origin + time);
  }

  long idleFrom() {
    return meter.idleFrom() - origin;
  }

  /** Makes a call that must be able to go at once. */
  Timeline take(long cost) {
    assertThat(waitFor(cost)).as("wait at %d ns", time).isZero();
    meter.take(origin + time, cost, false);
    return this;
  }

  Timeline refund(long takenAt, long cost) {
    meter.refund(origin + takenAt, cost);
    return this;
  }

  /** Makes calls that will not wait, and returns how many passed. */
  int offer(int calls) {
    int passed = 0;
    for (int i = 0; i < calls; i++) {
      if (waitFor(1) == 0) {
        meter.take(origin + time, 1, false);
        passed++;
      } else {
        meter.refused(origin + time);
      }
    }
    return passed;
  }

  /** Offers a call every so often until a time, and returns how many passed. */
  int offerEvery(long pause, long until) {
    int passed = 0;
    for (; time < until; time += pause) {
      passed += offer(1);
    }
    return passed;
  }

  /** Makes a call that sleeps until its turn and wakes late. Returns the wait it was given. */
  long await(long cost, long oversleep) {
    long wait = waitFor(cost);
    if (wait > 0) {
      time += wait + oversleep;
    }
    meter.take(origin + time, cost, wait > 0);
    return wait;
  }

  /** Makes calls one after another, and returns the wait of each. */
  List<Long> waitsOf(int calls) {
    List<Long> waits = new ArrayList<>();
    for (int i = 0; i < calls; i++) {
      waits.add(await(1, 0));
    }
    return waits;
  }
}
