package dev.ratelimit.hook.servlet;

import dev.ratelimit.gate.Refusal;
import dev.ratelimit.hook.Mirror;
import org.jspecify.annotations.Nullable;

/** A request and its response, as a hooked method of some server has them. */
abstract class Exchange {
  private static final String FIRST_DISPATCH = "dev.ratelimit.arrival";

  final Mirror mirror;
  final Object request;
  final Object response;

  /** What ended the request, where the server has said so. */
  volatile @Nullable Throwable failure;

  Exchange(Mirror mirror, Object request, Object response) {
    this.mirror = mirror;
    this.request = request;
    this.response = response;
  }

  abstract View view();

  /** Answers the request, and returns what the hooked method is to return without running. */
  abstract @Nullable Object reject(Refusal refusal);

  abstract void setHeader(String name, String value);

  abstract @Nullable String responseHeader(String name);

  /** Returns 0 before version 3 of the servlet API, where a response does not tell. */
  final int status() {
    return mirror.has(response, "getStatus") ? (Integer) mirror.get(response, "getStatus") : 0;
  }

  /**
   * Prepares for {@link #whenOver}, while no other thread can end the request yet.
   *
   * @param lastLook is run by a server that may recycle the response before the hooked method ends
   */
  void watch(Runnable lastLook) {}

  /** Runs the action, maybe twice, once the request is over. The hooked method has ended. */
  abstract void whenOver(Runnable action);

  /**
   * Returns true once per request. The mark is needed because Tomcat's valves see an asynchronous
   * dispatch as a new request, and because a filter may go on with the chain on another thread.
   */
  final boolean markFirstDispatch(Arrival arrival) {
    if (isDispatched() || firstDispatch() != null) {
      return false;
    }
    mirror.call(request, "setAttribute", FIRST_DISPATCH, arrival);
    return true;
  }

  final @Nullable Arrival firstDispatch() {
    Object mark = mirror.call(request, "getAttribute", FIRST_DISPATCH);
    return mark instanceof Arrival ? (Arrival) mark : null;
  }

  boolean isDispatched() {
    Object type = mirror.callIfAny(request, "getDispatcherType");
    return type != null && !type.toString().equals("REQUEST");
  }
}
