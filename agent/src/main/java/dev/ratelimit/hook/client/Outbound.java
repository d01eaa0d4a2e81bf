package dev.ratelimit.hook.client;

import dev.ratelimit.gate.Admission;
import dev.ratelimit.gate.Caller;
import dev.ratelimit.gate.Deferral;
import dev.ratelimit.gate.Refusal;
import dev.ratelimit.gate.Visit;
import dev.ratelimit.hook.Notes;
import dev.ratelimit.hook.Selection;
import dev.ratelimit.hook.Toolkit;
import dev.ratelimit.kind.httpclient.OutboundMatch;
import java.io.IOException;
import java.io.InterruptedIOException;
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
  private final Notes<Admission> held = new Notes<>(Admission::release);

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
    if (admission.holdsPermits()) {
      release(held.put(owner, admission));
    }
  }

  /** Passes a request's permits on to another owner, and returns whether it has any. */
  boolean transfer(Object owner, Object heir) {
    Admission admission = held.remove(owner);
    if (admission != null) {
      hold(heir, admission);
    }
    return admission != null;
  }

  /** Ends the owner's request, if it has one. */
  void release(Object owner) {
    release(held.remove(owner));
  }

  private static void release(@Nullable Admission admission) {
    if (admission != null) {
      admission.release();
    }
  }

  void tidy() {
    held.tidy();
  }

  private Visit begin(Caller caller, ClientRequest request, Object owner) {
    release(owner);
    Visit visit = kit.gate.begin(caller, null);
    rules.claim(visit, request);
    return visit;
  }
}
