package dev.ratelimit.gate;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicIntegerArray;

/**
 * Lets the calls of a busy rule that is far below its limit go without the clock or the lock: each
 * only counts a number down. They are charged together, afterwards.
 *
 * <p>No limit is exceeded, since the meters had room for the whole tab when it was opened, whoever
 * decides on the cell settles the tab first, and a permit that is charged late is never back early.
 * An alarm settles a tab that calls have stopped using, while the meters can still tell no
 * difference. While the rule is busy each alarm sets the next, so that calls seldom wake a thread.
 *
 * <p>Hold the cell's lock for all but {@link #draw}, {@link #setAlarm} and {@link #ring}.
 */
@SuppressWarnings("serial") // Never serialized.
final class Tab extends AtomicIntegerArray {
  static final int SIZE = 256;

  /** A tab is at most a hundredth of what is left, which bounds the effect of charging it late. */
  static final int ROOM = 100 * SIZE;

  static final long LONGEST_OPEN = TimeUnit.MILLISECONDS.toNanos(10);

  /** A rule is busy if a tab's worth of calls takes no longer. */
  private static final long BUSY_WITHIN = TimeUnit.MILLISECONDS.toNanos(1);

  /** An alarm that has not rung by then was lost, to a stack overflow or for want of a thread. */
  private static final long LOST_AFTER = TimeUnit.SECONDS.toNanos(10);

  /** The one element in use. Its neighbours give it a cache line of its own. */
  private static final int COUNT = 16;

  private final Cell cell;
  private final Tally tally;
  private final Clock clock;
  private final Alarm alarm;

  /** Spares the calls of a quiet rule the atomic update. */
  private volatile boolean open;

  private int granted;
  private int owed;
  private long cost;
  private int calls;
  private long callsSince;
  private long openedAt;
  private long nextAlarmFrom;
  private long latestAlarm;
  private long wantedAlarm;

  /** When the alarm is due. It is written only once the alarm is set. */
  private volatile long alarmAt;

  Tab(Cell cell, Tally tally, Clock clock, Alarm alarm) {
    super(2 * COUNT + 1);
    this.cell = cell;
    this.tally = tally;
    this.clock = clock;
    this.alarm = alarm;
  }

  /** Returns whether a call may go on the tab. */
  boolean draw() {
    return open && getAndDecrement(COUNT) > 0;
  }

  /** Ends the tab, and charges the calls that went on it. */
  void settle() {
    if (open) {
      collect();
      open = false;
    }
  }

  /**
   * Charges a call under plain terms if they have room, and opens a new tab if the rule is busy.
   *
   * @return whether the call may go
   */
  boolean pass(long now) {
    if (open) {
      collect();
    }
    boolean free = cell.tryTake(now, cell.terms.plainCost);
    boolean opens = false;
    try {
      opens = free && countAndGrant(now);
    } catch (RuntimeException | Error fault) {
      // The call has been charged, and the full way would charge it again.
    }
    if (open != opens) {
      open = opens;
    }
    return free;
  }

  /** Counts a call that has been charged, and returns whether it has filled a new tab. */
  private boolean countAndGrant(long now) {
    tally.admit(false, 1);
    if (++calls < SIZE || !wasBusy(now) || !canOpen()) {
      return false;
    }
    set(COUNT, SIZE);
    granted = SIZE;
    cost = cell.terms.plainCost;
    openedAt = now;
    return true;
  }

  /** Returns the time for which {@link #setAlarm} is to be called, once; or 0. */
  long takeWantedAlarm() {
    long wanted = wantedAlarm;
    wantedAlarm = 0;
    return wanted;
  }

  /** Hold no lock, since this may block. If it fails, calls just go on without a tab. */
  void setAlarm(long time) {
    alarm.after(time - clock.now(), () -> ring(time));
    alarmAt = time;
  }

  private void ring(long due) {
    long next;
    cell.lock();
    try {
      settle();
      // One that was taken for lost has a successor already.
      if (due == latestAlarm) {
        nextAlarmFrom = 0;
        wantNextAlarmIfBusy();
      }
      next = takeWantedAlarm();
    } finally {
      cell.unlock();
    }
    if (next != 0) {
      setAlarm(next);
    }
  }

  private void wantNextAlarmIfBusy() {
    long now = clock.now();
    long credit = Math.min(LONGEST_OPEN, cell.creditEndsIn(now));
    if (credit > 0 && now - openedAt < LONGEST_OPEN) {
      wantAlarm(now, credit);
    }
  }

  private void wantAlarm(long now, long nanos) {
    nextAlarmFrom = now + LOST_AFTER;
    latestAlarm = now + nanos;
    wantedAlarm = latestAlarm;
  }

  private void collect() {
    int left = getAndSet(COUNT, 0);
    // No call is made until the debt is noted, so that a stack overflow cannot lose it.
    owed += left > 0 ? granted - left : granted;
    granted = 0;
    if (owed > 0) {
      // Read only now, the time is later than every call on the tab.
      cell.take(clock.now(), owed * cost, false);
      tally.admit(false, owed);
      calls = Math.min(SIZE, calls + owed);
      owed = 0;
    }
  }

  private boolean wasBusy(long now) {
    boolean busy = now - callsSince <= BUSY_WITHIN;
    calls = 0;
    callsSince = now;
    return busy;
  }

  private boolean canOpen() {
    Terms terms = cell.terms;
    if (terms.plainCost > terms.capacity / ROOM) {
      return false;
    }
    // Read under the lock, a time before the alarm's proves that it has yet to settle.
    long now = clock.now();
    long credit = Math.min(LONGEST_OPEN, cell.creditFor(now));
    if (credit <= 0 || cell.meteredWait(now, 0, ROOM * terms.plainCost) > 0) {
      return false;
    }
    if (now >= nextAlarmFrom) {
      wantAlarm(now, credit);
    }
    return now < alarmAt && alarmAt <= now + credit;
  }
}
