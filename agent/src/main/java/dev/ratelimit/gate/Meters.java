package dev.ratelimit.gate;

import dev.ratelimit.limit.Meter;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A key's meters, one for each limit, asked together. A {@link Cell} extends this rather than holds
 * it: each object between a key and its meter costs a cache miss. Hold the lock.
 */
class Meters extends SpinLock {
  private @Nullable Meter first;

  /** For reading, and for undoing what was written to {@link #ownExtras}. */
  Extras extras = Extras.NONE;

  /** Returns extras that may be written. */
  final Extras ownExtras() {
    if (extras == Extras.NONE) {
      extras = new Extras();
    }
    return extras;
  }

  final int meterCount() {
    return first == null ? 0 : 1 + extras.laterMeters.length;
  }

  final Meter meter(int index) {
    return index == 0 ? Objects.requireNonNull(first) : extras.laterMeters[index - 1];
  }

  final Meter[] meters() {
    Meter[] all = new Meter[meterCount()];
    Arrays.setAll(all, this::meter);
    return all;
  }

  final void setMeters(Meter[] all) {
    if (all.length > 1 || extras.laterMeters.length > 0) {
      ownExtras().laterMeters = Arrays.copyOfRange(all, Math.min(1, all.length), all.length);
    }
    first = all.length == 0 ? null : all[0];
  }

  final long meteredWait(long now, long ahead, long cost) {
    long longest = 0;
    for (int i = 0; i < meterCount(); i++) {
      longest = Math.max(longest, meter(i).waitFor(now, ahead, cost));
    }
    return longest;
  }

  /** Returns the index of the meter that makes a call wait longest. */
  final int tightestMeter(long now, long ahead, long cost) {
    int tightest = 0;
    for (int i = 1; i < meterCount(); i++) {
      if (meter(i).waitFor(now, ahead, cost) > meter(tightest).waitFor(now, ahead, cost)) {
        tightest = i;
      }
    }
    return tightest;
  }

  final void takeFromAll(long now, long cost, boolean waited) {
    for (int i = 0; i < meterCount(); i++) {
      meter(i).take(now, cost, waited);
    }
  }

  /** Takes from all meters if all have room. */
  final boolean tryTakeFromAll(long now, long cost) {
    if (meterCount() == 1) {
      return meter(0).tryTake(now, cost);
    }
    boolean free = meteredWait(now, 0, cost) == 0;
    if (free) {
      takeFromAll(now, cost, false);
    }
    return free;
  }

  /** See {@link Meter#creditFor}. */
  final long creditFor(long now) {
    long least = Meter.LONGEST_WAIT;
    for (int i = 0; i < meterCount(); i++) {
      least = Math.min(least, meter(i).creditFor(now));
    }
    return least;
  }

  /** See {@link Meter#creditEndsIn}. */
  final long creditEndsIn(long now) {
    long least = Meter.LONGEST_WAIT;
    for (int i = 0; i < meterCount(); i++) {
      least = Math.min(least, meter(i).creditEndsIn(now));
    }
    return least;
  }

  final boolean areIdle(long now) {
    boolean idle = true;
    for (int i = 0; i < meterCount(); i++) {
      idle &= meter(i).idleFrom() <= now;
    }
    return idle;
  }

  /** Returns how much of the fullest meter is in use, from 0 to 1. */
  final double usage(long now) {
    double most = 0;
    for (int i = 0; i < meterCount(); i++) {
      most = Math.max(most, meter(i).usage(now));
    }
    return most;
  }
}
