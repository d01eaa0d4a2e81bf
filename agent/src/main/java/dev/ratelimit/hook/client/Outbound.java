package dev.ratelimit.hook.client;

import dev.ratelimit.gate.Admission;
import dev.ratelimit.gate.Caller;
import dev.ratelimit.gate.Deferral;
import dev.ratelimit.gate.Refusal;
import dev.ratelimit.gate.Visit;
import dev.ratelimit.hook.Ending;
import dev.ratelimit.hook.Exit;
import dev.ratelimit.hook.Notes;
import dev.ratelimit.hook.Selection;
import dev.ratelimit.hook.Toolkit;
import dev.ratelimit.kind.httpclient.OutboundMatch;
import dev.ratelimit.rule.Outcome;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the hooks of all HTTP clients share. A request outlasts the method that sends it, so its
 * permits are held for an owner: an object of the client that lives as long as the request. If the
 * application abandons the request, they come back when the owner is collected.
 */
final class Outbound {
  static final String ACTIVITY = "limiting an outgoing request";

  private final Toolkit kit;
  private final Selection rules;
  private final Notes<Flight> held = new Notes<>(Outbound::abandon);

  /** What the rules said to a request. */
  static final class Verdict {
    /** What to throw in place of sending, or null if the request may go. */
    final @Nullable IOException failure;

    final Admission admission;

    private Verdict(@Nullable Refusal refusal, Admission admission) {
      this.failure = refusal == null ? null : failure(refusal);
      this.admission = admission;
    }
  }

  Outbound(Toolkit kit) {
    this.kit = kit;
    this.rules = kit.select(rule -> rule.match() instanceof OutboundMatch);
  }

  /** Returns an exception that clients do not answer with a retry. */
  static IOException failure(Refusal refusal) {
    return new InterruptedIOException(refusal.message());
  }

  boolean isNeeded() {
    return !rules.isEmpty();
  }

  /**
   * Ends the owner's previous request, and waits until this one may go.
   *
   * @param handle what the application can cancel the request through
   */
  Verdict admit(Caller caller, ClientRequest request, Object owner, @Nullable Object handle) {
    Visit visit = begin(caller, request, owner);
    Verdict verdict = new Verdict(visit.enter(request, handle), visit.outlive());
    hold(owner, verdict.admission);
    return verdict;
  }

  /**
   * Like {@link #admit}, but never blocks. Pass an admission that goes to {@link #hold}.
   *
   * @return null if no rule matches
   */
  @Nullable Deferral defer(Caller caller, ClientRequest request, Object owner) {
    Visit visit = begin(caller, request, owner);
    if (visit.isEmpty()) {
      visit.end();
      return null;
    }
    return visit.defer(request);
  }

  void hold(Object owner, Admission admission) {
    if (admission.awaitsEnd()) {
      abandon(held.put(owner, new Flight(admission)));
    }
  }

  /** Returns whether some rule awaits the end of the owner's request. */
  boolean isHeld(Object owner) {
    return held.get(owner) != null;
  }

  /** Passes a request's permits on to another owner, and returns whether it has any. */
  boolean transfer(Object owner, Object heir) {
    Flight flight = held.remove(owner);
    if (flight != null) {
      abandon(held.put(heir, flight));
    }
    return flight != null;
  }

  /** Tells the rules how the owner's request went, unless they know. */
  void report(Object owner, Outcome outcome) {
    Flight flight = held.get(owner);
    if (flight != null) {
      flight.admission.report(outcome);
    }
  }

  /**
   * Returns what the method that gets the head of the owner's response must call as it ends. With
   * neither result nor exception, the outcome stays unknown.
   *
   * @param reader makes an outcome of that method's result, or null where it is not the last word
   */
  Exit.Listener hearing(Object owner, Function<Object, @Nullable Outcome> reader) {
    Flight flight = held.get(owner);
    if (flight == null) {
      return (result, thrown) -> {};
    }
    flight.hold();
    return (result, thrown) -> {
      try {
        Outcome outcome =
            thrown != null
                ? new Ending(null, thrown)
                : result == null ? null : reader.apply(result);
        if (outcome != null) {
          flight.admission.report(outcome);
        }
      } finally {
        flight.letGo();
      }
    };
  }

  /** Ends the owner's request, if it has one. */
  void release(Object owner) {
    Flight flight = held.remove(owner);
    if (flight != null) {
      flight.letGo();
    }
  }

  /** Ends the owner's request, as a failure if there is a cause. */
  void release(Object owner, @Nullable Throwable cause) {
    try {
      if (cause != null) {
        report(owner, new Ending(null, cause));
      }
    } finally {
      release(owner);
    }
  }

  /** Ends the owner's request at once. What follows from that says nothing about its server. */
  void abort(Object owner) {
    abandon(held.remove(owner));
  }

  private static void abandon(@Nullable Flight flight) {
    if (flight != null) {
      flight.admission.release();
    }
  }

  void tidy() {
    held.tidy();
  }

  private Visit begin(Caller caller, ClientRequest request, Object owner) {
    abort(owner);
    Visit visit = kit.gate.begin(caller, null);
    rules.claim(visit, request);
    return visit;
  }
}
