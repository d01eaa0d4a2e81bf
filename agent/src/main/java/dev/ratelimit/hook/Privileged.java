package dev.ratelimit.hook;

import java.security.AccessController;
import java.security.PrivilegedActionException;
import java.security.PrivilegedExceptionAction;
import org.jspecify.annotations.Nullable;

/**
 * The agent works on the application's threads, where a security manager would hold it to the
 * application's permissions. Code of the application that the agent calls keeps to its own.
 */
public final class Privileged {
  private Privileged() {}

  /** Returns whether there is a security manager. Without one, callers can spare the lambda. */
  static boolean isNeeded() {
    return System.getSecurityManager() != null;
  }

  /** Does the work with the agent's permissions. */
  public static <T> @Nullable T run(PrivilegedExceptionAction<@Nullable T> work) throws Exception {
    try {
      return isNeeded() ? AccessController.doPrivileged(work) : work.run();
    } catch (PrivilegedActionException wrapped) {
      throw wrapped.getException();
    }
  }
}
