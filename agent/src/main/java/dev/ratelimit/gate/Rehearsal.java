package dev.ratelimit.gate;

import dev.ratelimit.gate.Passage.Fate;
import dev.ratelimit.rule.Hours;
import dev.ratelimit.rule.Rule;
import java.util.ArrayDeque;

/**
 * The line that a dry run would have. No call really waits, so each is charged at the time when it
 * would have gone, and later calls queue behind that time.
 */
final class Rehearsal {
  private final ArrayDeque<Long> departures = new ArrayDeque<>();

  /** Counts what the claim's rule would do with it. Hold the cell's lock. */
  static void play(Claim claim, long now, Clock clock) {
    Cell cell = claim.cell;
    Rule rule = cell.terms.rule;
    Rehearsal line = cell.extras.rehearsal;
    long turn = line == null ? now : line.lastDeparture(now);
    Hours hours = rule.policies().during;
    long onFor = hours == null ? Rule.FOREVER : hours.onFor(clock.wallMillis());
    long wait = Math.min(onFor, turn - now + cell.waitFor(turn, 0, claim.cost));
    boolean full = claim.isFull();
    int waiting =
        (line == null ? 0 : line.departures.size())
            + Math.max(0, cell.extras.inProgress - cell.concurrency());
    boolean delayed = wait > 0 || full;
    boolean hopeful = cell.mayBeRefunded();
    boolean overLimit = wait > rule.waiting().maxWait();
    if (overLimit && !hopeful && !claim.isHopeless() && cell.barredBy(now) == null) {
      cell.overLimit(now);
    }
    if (claim.isHopeless()
        || overLimit
        || cell.barredBy(now) != null
        || (full && rule.waiting().maxWaitForConcurrency() == 0)
        || (delayed && waiting >= claim.limiter.maxWaitingPerKey())) {
      cell.refused(now);
      claim.limiter.countRejected(claim.key);
      claim.rehearsedFate = Fate.REFUSED;
      return;
    }
    claim.rehearsedFate = delayed ? Fate.DELAYED : Fate.ADMITTED;
    claim.rehearsedWait = wait;
    if (wait > 0) {
      line = line == null ? new Rehearsal() : line;
      if (rule.waiting().maxWait() == Rule.FOREVER) {
        // Such a rule slows its callers down, and a real line is no longer than they are many.
        line.departures.clear();
      }
      line.departures.add(now + wait);
      cell.ownExtras().rehearsal = line;
    }
    if (delayed) {
      claim.limiter.tally.delay(wait);
    }
    if (wait < onFor) {
      claim.charge(now + wait);
    } else {
      claim.limiter.countAdmitted(1);
    }
  }

  private long lastDeparture(long now) {
    while (!departures.isEmpty() && departures.getFirst() <= now) {
      departures.removeFirst();
    }
    return departures.isEmpty() ? now : departures.getLast();
  }
}
