package dev.ratelimit.limit;

import java.util.Arrays;
import java.util.function.DoubleSupplier;

/**
 * One key's circuit breaker. Closed, it counts outcomes in a sliding window. Open, it lets one
 * probe through after each pause, and closes when a probe succeeds. It is not thread-safe, and is
 * given its settings each time so that a reload keeps its state.
 */
public final class Breaker {
  private static final int SLOTS = 10;

  /** Pauses are up to this much longer, so that a fleet does not probe in step. */
  private static final double JITTER = 0.25;

  private final int[] calls = new int[SLOTS];
  private final int[] failures = new int[SLOTS];
  private final DoubleSupplier random;
  private int newest;
  private long newestOpened;
  private long idleFrom = Long.MIN_VALUE;
  private boolean open;
  private long nextProbe;

  /** When it last opened or closed. Calls from before then say nothing new. */
  private long since = Long.MIN_VALUE;

  /** Makes a closed breaker whose jitter comes from numbers between 0 and 1. */
  public Breaker(DoubleSupplier random) {
    this.random = random;
  }

  /** Returns the nanoseconds until a call may go, or 0 if it may go now. */
  public long waitFor(long now) {
    return open ? Math.max(0, nextProbe - now) : 0;
  }

  public boolean isOpen() {
    return open;
  }

  /** Notes a call that goes. If it is a probe and never ends, another follows after a pause. */
  public void started(long now, BreakerSettings settings) {
    if (open) {
      pause(now, settings);
    }
  }

  /** Notes how a call ended. */
  public void ended(long startedAt, long now, boolean failed, BreakerSettings settings) {
    if (startedAt < since) {
      return;
    }
    boolean bad = failed || now - startedAt >= settings.slow;
    if (!open) {
      count(now, bad, settings);
    } else if (bad) {
      pause(now, settings);
    } else {
      open = false;
      since = now;
      idleFrom = now;
    }
  }

  /** Returns the time from which forgetting this breaker matters no more. */
  public long idleFrom() {
    return idleFrom;
  }

  private void count(long now, boolean bad, BreakerSettings settings) {
    slide(now, settings.window);
    calls[newest]++;
    failures[newest] += bad ? 1 : 0;
    idleFrom = now + settings.window;
    long all = 0;
    long failed = 0;
    for (int slot = 0; slot < SLOTS; slot++) {
      all += calls[slot];
      failed += failures[slot];
    }
    if (all >= settings.minCalls && 100.0 * failed >= settings.failurePercent * all) {
      open = true;
      since = now + 1;
      Arrays.fill(calls, 0);
      Arrays.fill(failures, 0);
      pause(now, settings);
    }
  }

  private void slide(long now, long window) {
    long width = Math.max(1, window / SLOTS);
    long steps = (now - newestOpened) / width;
    for (long step = 0; step < Math.min(steps, SLOTS); step++) {
      newest = (newest + 1) % SLOTS;
      calls[newest] = 0;
      failures[newest] = 0;
    }
    newestOpened += Math.max(0, steps) * width;
  }

  private void pause(long now, BreakerSettings settings) {
    nextProbe = now + (long) (settings.openFor * (1 + JITTER * random.getAsDouble()));
    idleFrom = nextProbe + Math.max(settings.window, settings.openFor);
  }
}
