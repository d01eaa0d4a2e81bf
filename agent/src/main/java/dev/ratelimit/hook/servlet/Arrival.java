package dev.ratelimit.hook.servlet;

import dev.ratelimit.gate.Admission;
import org.jspecify.annotations.Nullable;

/** A request that its thread is serving, from the first hook that it meets. */
final class Arrival {
  final ServletView view;

  /** Whether rules that need the user have yet to decide. */
  boolean awaitsUser;

  @Nullable Admission beforeLogin;
  @Nullable Admission afterLogin;

  Arrival(ServletView view) {
    this.view = view;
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
