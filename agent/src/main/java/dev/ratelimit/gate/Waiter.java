package dev.ratelimit.gate;

import dev.ratelimit.gate.Refusal.Reason;
import dev.ratelimit.rule.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A call that could not go at once. Each {@link #step} lets it go, refuses it, or says how long to
 * pause; a subclass does the pausing.
 *
 * <p>A waiting call reserves nothing. It stands in the line of the rule that holds it back longest,
 * where only the first call watches the clock and wakes the next as it leaves. All lines are in
 * order of arrival at the gate, so a call that changes lines loses no seniority, and the oldest
 * call never waits for another.
 *
 * <p>A call that no cell holds back may still have to ask the shared store. It keeps its place in
 * line meanwhile, so of those that wait only the first asks.
 */
abstract class Waiter {
  /** What {@link #step} returns once the call may go or is refused. */
  static final long DECIDED = -1;

  private static final long MUST_ASK = -2;
  private static final AtomicLong TICKETS = new AtomicLong();

  private final Admission admission;
  private final List<Place> places = new ArrayList<>();
  private final long timeout;
  private long ticket = Long.MAX_VALUE;
  private long arrivedAt;
  private long lastStepAt;

  /** Where the call first waited, and so counts against {@code max-waiting}. */
  private @Nullable Place home;

  private @Nullable Place current;
  private @Nullable Inquiry inquiry;
  private @Nullable Refusal refusal;
  private volatile @Nullable Reason stopped;

  Waiter(Admission admission, long timeout) {
    this.admission = admission;
    this.timeout = timeout;
    for (int i = 0; i < admission.count; i++) {
      if (!admission.claims[i].isDryRun()) {
        places.add(new Place(admission.claims[i], this, admission.gate.clock));
      }
    }
  }

  /** Has {@link #step} run again soon. It is called with cells locked, so it must not block. */
  abstract void wake();

  /** Returns what {@link Gate#cancel} ends this wait by. */
  @Nullable Object handle() {
    return null;
  }

  final long ticket() {
    return ticket;
  }

  /** Returns the decision: null if the call may go. */
  final @Nullable Refusal refusal() {
    return refusal;
  }

  /** Has the next step refuse the call, unless that is its first and the call can go. */
  final void stop(Reason reason) {
    stopped = reason;
  }

  /** Returns the nanoseconds to pause unless woken, or {@link #DECIDED}. */
  final long step() {
    long untilAnswer = inquiry == null ? 0 : inquiry.timeLeft();
    if (untilAnswer > 0) {
      return untilAnswer;
    }
    // Read under the locks, the time is no older than any that the cells have seen.
    long pause = admission.withLocks(() -> hearAndDecide(admission.gate.clock.now()));
    return inquiry == null ? pause : inquiry.send(this::wake);
  }

  /** Leaves every line without a decision, so that a fault here does not hold up other calls. */
  final void abandon() {
    admission.withLocks(
        () -> {
          leaveAll();
          unreserve();
          return DECIDED;
        });
  }

  private long hearAndDecide(long now) {
    Inquiry answered = inquiry;
    inquiry = null;
    if (answered != null) {
      answered.deliver(now);
    }
    long pause = decide(now);
    if (pause != MUST_ASK) {
      unreserve();
    }
    return pause;
  }

  private void unreserve() {
    for (Place place : places) {
      place.claim.unreserve();
    }
  }

  private long decide(long now) {
    Place last = current;
    if (last == null) {
      arrivedAt = now;
    } else {
      last.spend(now - lastStepAt);
    }
    lastStepAt = now;

    List<Place> blocking = new ArrayList<>();
    Place slowest = null;
    for (Place place : places) {
      if (place.blocks(now, last == null)) {
        blocking.add(place);
        slowest = slowest == null || place.isSlowerThan(slowest) ? place : slowest;
      }
    }
    Reason stop = stopped;
    if (last != null && stop != null) {
      return refuse(last, stop, blocking, now);
    }
    if (slowest == null) {
      inquiry = Inquiry.of(places, now);
      if (inquiry != null) {
        return MUST_ASK;
      }
      leaveAll();
      places.forEach(Place::countDelay);
      admission.charge(now);
      return DECIDED;
    }
    return waitOrRefuse(slowest, blocking, now);
  }

  private long waitOrRefuse(Place slowest, List<Place> blocking, long now) {
    Place objector = null;
    Reason objection = null;
    for (Place place : blocking) {
      Reason reason = place.objection();
      if (reason == Reason.SHUT || reason == Reason.TOO_LARGE) {
        return refuse(place, reason, blocking, now);
      }
      if (reason != null && (objector == null || place.leastWait() > objector.leastWait())) {
        objector = place;
        objection = reason;
      }
    }
    if (objector != null && objection != null) {
      return refuse(objector, objection, blocking, now);
    }
    long timeLeft = timeout == Rule.FOREVER ? timeout : timeout - (now - arrivedAt);
    for (Place place : blocking) {
      if (place.leastWait() >= timeLeft) {
        return refuse(place, Reason.OWN_TIMEOUT, blocking, now);
      }
    }
    Reason stop = stopped;
    if (stop != null) {
      return refuse(slowest, stop, blocking, now);
    }
    if (home == null) {
      if (!slowest.claim.limiter.startWaiting(slowest.claim.cell)) {
        return refuse(slowest, Reason.LINE_FULL, blocking, now);
      }
      home = slowest;
      ticket = TICKETS.getAndIncrement();
      admission.gate.waiters.add(this);
    }
    moveTo(slowest);
    return Math.min(slowest.pause(now), timeLeft);
  }

  private void moveTo(Place slowest) {
    for (Place place : places) {
      if (place != slowest && !place.keepsTurnDuring(slowest)) {
        place.leave();
      }
    }
    slowest.join();
    current = slowest;
  }

  private long refuse(Place by, Reason reason, List<Place> blocking, long now) {
    leaveAll();
    long retryAfter = 0;
    for (Place place : blocking) {
      place.noteRefusal(now);
      retryAfter = Math.max(retryAfter, place.leastWait());
    }
    by.claim.limiter.countRejected(by.claim.key);
    if (reason == Reason.SHUT || reason == Reason.TOO_LARGE) {
      // Only the end of the rule's hours can help.
      retryAfter = by.onFor() == Rule.FOREVER ? 0 : Math.max(retryAfter, by.onFor());
    }
    refusal = by.refusal(reason, now, retryAfter);
    return DECIDED;
  }

  private void leaveAll() {
    places.forEach(Place::leave);
    if (home != null) {
      home.claim.limiter.stopWaiting(home.claim.cell);
      home = null;
      admission.gate.waiters.remove(this);
    }
  }
}
