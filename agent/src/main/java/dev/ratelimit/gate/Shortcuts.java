package dev.ratelimit.gate;

import dev.ratelimit.rule.Counting;
import dev.ratelimit.rule.Rule;

/**
 * Decides on a call under one rule that has only limits, with no {@link Admission}. Each method
 * returns whether it has decided. If not, it has charged and counted nothing, and the call takes
 * the full way.
 */
final class Shortcuts {
  private Shortcuts() {}

  /** A shortcut could not load this class itself, as a rule may name the code that loads it. */
  static void load() {}

  /**
   * Charges a call under a rule without a key, if that has room at once.
   *
   * @param caller one that is not busy. A draw uses nothing that a rule can name, but a meter may.
   */
  static boolean pass(Limiter limiter, Caller caller) {
    Cell cell = limiter.sole;
    Tab tab = limiter.tab;
    if (cell == null || tab == null) {
      return false;
    }
    if (tab.draw()) {
      return true;
    }
    caller.busy = true;
    try {
      return passByTheClock(limiter, cell, tab);
    } finally {
      caller.busy = false;
    }
  }

  private static boolean passByTheClock(Limiter limiter, Cell cell, Tab tab) {
    Terms current = limiter.terms;
    if (current.plainCost == 0 || limiter.closed || cell.closure != null) {
      return false;
    }
    long now = limiter.clock.now();
    boolean free;
    long alarmAt;
    cell.lock();
    try {
      // Another thread may have opened a tab meanwhile.
      free = tab.draw() || (cell.terms == current && tab.pass(now));
      alarmAt = tab.takeWantedAlarm();
      cell.unlock();
    } catch (RuntimeException | Error fault) {
      cell.held = 0;
      throw fault;
    }
    try {
      if (alarmAt != 0) {
        tab.setAlarm(alarmAt);
      }
    } catch (RuntimeException | Error noAlarm) {
      // The call has been charged, so it must go. Without an alarm no tab is opened.
    }
    return free;
  }

  /**
   * Charges a call under a rule with keys, if its key is in the table and has room at once.
   *
   * @param caller one that is not busy
   */
  static boolean passKey(Limiter limiter, String key, Caller caller) {
    Terms current = limiter.terms;
    KeyTable table = (KeyTable) limiter.store;
    Cell cell = current.plainCost == 0 || limiter.closed ? null : table.ifAtHand(key);
    if (cell == null || cell.closure != null) {
      return false;
    }
    caller.ticket(); // Making it can fail, which must not happen after the charge.
    long now = limiter.clock.now();
    boolean free;
    cell.lock();
    try {
      caller.busy = true;
      long cost = cell.terms.plainCost;
      free =
          !cell.retired && cell.terms.rule == current.rule && cost > 0 && cell.tryTake(now, cost);
      cell.unlock();
    } catch (RuntimeException | Error fault) {
      cell.held = 0;
      throw fault;
    } finally {
      caller.busy = false;
    }
    try {
      if (free) {
        limiter.tally.admitKeyed(caller);
      }
    } catch (RuntimeException | Error uncounted) {
      // The call has been charged, and the full way would charge it again.
    }
    return free;
  }

  /**
   * Repeats a refusal that still stands, by that version of a rule without a key. It calls nothing
   * that a rule could see.
   */
  static boolean refuse(Limiter limiter, Rule rule) {
    Cell cell = limiter.sole;
    if (cell == null || cell.closure == null) {
      return false;
    }
    // Read first, since the processor overlaps the clock only with what follows it.
    long now = limiter.clock.now();
    Closure closure = cell.closure;
    Terms current = limiter.terms;
    Caller caller = Caller.current();
    boolean stands =
        closure != null
            && closure.holds(rule, now)
            && current.rule == rule
            && current.plainCost == 1
            && !limiter.closed
            && !caller.busy
            && !Visit.hasPaid(caller.innermost, limiter, Counting.SHARED);
    if (stands) {
      limiter.tally.rejectUnkeyed(caller);
    }
    return stands;
  }
}
