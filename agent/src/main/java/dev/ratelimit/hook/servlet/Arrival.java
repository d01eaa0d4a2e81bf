package dev.ratelimit.hook.servlet;

import dev.ratelimit.gate.Admission;
import org.jspecify.annotations.Nullable;

/** A request that its thread is serving, from the first hook that it meets. */
final class Arrival {
  final View view;

  /** This, or the request's first dispatch, which a filter may end before any user is known. */
  final Arrival first;

  /** Whether rules that need the user have yet to decide. */
  boolean awaitsUser;

  @Nullable Admission beforeLogin;
  @Nullable Admission afterLogin;

  Arrival(View view, @Nullable Arrival first) {
    this.view = view;
    this.first = first == null ? this : first;
  }

  boolean holdsPermits() {
    return (beforeLogin != null && beforeLogin.holdsPermits())
        || (afterLogin != null && afterLogin.holdsPermits());
  }

  void release() {
    if (beforeLogin != null) {
      beforeLogin.release();
    }
    if (afterLogin != null) {
      afterLogin.release();
    }
  }
}
