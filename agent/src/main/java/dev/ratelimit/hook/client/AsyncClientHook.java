package dev.ratelimit.hook.client;

import dev.ratelimit.gate.Caller;
import dev.ratelimit.gate.Deferral;
import dev.ratelimit.gate.Refusal;
import dev.ratelimit.gate.Visit;
import dev.ratelimit.hook.Notes;
import dev.ratelimit.hook.Toolkit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The hook of a client whose threads must not wait. The method that would start a delayed request
 * is skipped, and is called again on a thread of the agent when the request may go.
 */
abstract class AsyncClientHook extends ClientHook {
  private final Notes<Deferral> delayed = new Notes<>();

  /** A request that has not been started. */
  interface Pending {
    /** Returns whether the client has given the request up. */
    boolean isOver();

    /** Calls the method that was skipped. */
    void start();

    /** Tells the application, in the client's own way. */
    void fail(Exception cause);

    /** Returns what the skipped method returns. */
    default @Nullable Object result() {
      return null;
    }
  }

  AsyncClientHook(Toolkit kit, String... types) {
    super(kit, types);
  }

  /** Returns whether this is the call that starts the owner's request after its wait. */
  static boolean isResumed(Caller caller, Object owner) {
    Resumed resumed = caller.inside(Resumed.class);
    if (resumed == null || resumed.owner != owner) {
      return false;
    }
    // A retry may follow on the same stack, and has to pay.
    resumed.owner = null;
    return true;
  }

  /** Returns whether the request may go at once, and then holds its permits. */
  final boolean goesNow(Deferral deferral, Object owner) {
    if (!deferral.isDecided() || deferral.decision() != null) {
      return false;
    }
    outbound.hold(owner, deferral.admission());
    return true;
  }

  /** Returns a site's answer for a request that does not go now. */
  final Supplier<@Nullable Object> postpone(Deferral deferral, Object owner, Pending pending) {
    if (!deferral.isDecided()) {
      delayed.put(owner, deferral);
      if (pending.isOver()) {
        deferral.cancel();
      }
    }
    return () -> {
      if (deferral.isDecided()) {
        settle(deferral, owner, pending);
      } else {
        deferral.whenDecided(refusal -> settle(deferral, owner, pending));
      }
      return pending.result();
    };
  }

  /** Ends the owner's request, be it waiting or under way, given arguments that may say why. */
  final @Nullable Object end(Object owner, @Nullable Object[] arguments) {
    Deferral deferral = delayed.get(owner);
    if (deferral != null) {
      deferral.cancel();
    }
    boolean failed = arguments.length > 0 && arguments[0] instanceof Throwable;
    outbound.release(owner, failed ? (Throwable) arguments[0] : null);
    return null;
  }

  private void settle(Deferral deferral, Object owner, Pending pending) {
    delayed.remove(owner);
    Refusal refusal = deferral.decision();
    if (refusal != null) {
      pending.fail(Outbound.failure(refusal));
      return;
    }
    Visit visit = kit.gate.begin(Caller.current(), new Resumed(owner));
    try {
      outbound.hold(owner, deferral.admission());
      if (pending.isOver()) {
        // It ended just as its turn came, and so will not end again.
        deferral.admission().release();
      }
      pending.start();
    } catch (Exception failure) {
      pending.fail(failure);
    } finally {
      visit.end();
    }
  }

  private static final class Resumed {
    @Nullable Object owner;

    Resumed(Object owner) {
      this.owner = owner;
    }
  }
}
