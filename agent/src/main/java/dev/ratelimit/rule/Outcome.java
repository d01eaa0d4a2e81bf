package dev.ratelimit.rule;

import org.jspecify.annotations.Nullable;

/** How a call ended. A hook overrides what its kind of call has. */
public interface Outcome extends Call {
  /** Returns the status of the HTTP response, or 0 if there is none. */
  default int status() {
    return 0;
  }

  /** Returns the first value of a header of the HTTP response. */
  default @Nullable String header(String name) {
    return null;
  }

  default @Nullable Throwable exception() {
    return null;
  }

  /** Returns what the method or statement returned. */
  default @Nullable Object result() {
    return null;
  }

  /** Returns whether this counts against the health of what was called. */
  default boolean isFailure() {
    return exception() != null || status() >= 500;
  }

  /** Returns the nanoseconds for which the server has asked to be left alone, or 0. */
  default long pause() {
    return 0;
  }
}
