package dev.ratelimit.hook.client;

import dev.ratelimit.gate.Caller;
import dev.ratelimit.hook.Exit;
import dev.ratelimit.hook.Toolkit;
import dev.ratelimit.rule.Outcome;
import java.io.IOException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The hook of a client that leases a connection and may then send several requests on it, in a
 * loop. The first is gated before the lease, and each later one as it is about to be written.
 */
abstract class LoopingClientHook extends ClientHook {
  LoopingClientHook(Toolkit kit, String... types) {
    super(kit, types);
  }

  /**
   * Returns the answer of the site around the loop.
   *
   * @param first null if its address is not known yet
   * @param whenAnswered what to do with the permits if the loop returns a response
   */
  final Object beginLoop(
      Caller caller,
      @Nullable ClientRequest first,
      Object owner,
      @Nullable Object handle,
      Exit.Listener whenAnswered) {
    IOException failure =
        first == null ? null : outbound.admit(caller, first, owner, handle).failure;
    if (failure != null) {
      return failure;
    }
    return kit.exit(
        kit.gate.begin(caller, new Loop(this, owner, handle, first != null)),
        (response, thrown) -> {
          if (thrown == null) {
            whenAnswered.ended(response, null);
          } else {
            outbound.release(owner, unlessAborted(handle, thrown));
          }
        });
  }

  /** Returns the answer of the site that writes a request and reads the head of its response. */
  final @Nullable Object write(
      Caller caller, Supplier<ClientRequest> written, Function<Object, @Nullable Outcome> reader) {
    Loop loop = caller.inside(Loop.class);
    if (loop == null || loop.hook != this) {
      return null;
    }
    ClientRequest request = written.get();
    if (request.opensTunnel()) {
      return null;
    }
    IOException failure =
        loop.nextIsPaid ? null : outbound.admit(caller, request, loop.owner, loop.handle).failure;
    loop.nextIsPaid = false;
    if (failure != null) {
      return failure;
    }
    Exit.Listener hearing = outbound.hearing(loop.owner, reader);
    return kit.exit(
        null, (head, thrown) -> hearing.ended(head, unlessAborted(loop.handle, thrown)));
  }

  final boolean isAborted(@Nullable Object request) {
    return request != null && Boolean.TRUE.equals(mirror.callIfAny(request, "isAborted"));
  }

  /** What an aborted request throws says nothing about its server. */
  private @Nullable Throwable unlessAborted(@Nullable Object request, @Nullable Throwable thrown) {
    return thrown == null || isAborted(request) ? null : thrown;
  }

  private static final class Loop {
    final LoopingClientHook hook;
    final Object owner;
    final @Nullable Object handle;
    boolean nextIsPaid;

    Loop(LoopingClientHook hook, Object owner, @Nullable Object handle, boolean nextIsPaid) {
      this.hook = hook;
      this.owner = owner;
      this.handle = handle;
      this.nextIsPaid = nextIsPaid;
    }
  }
}
