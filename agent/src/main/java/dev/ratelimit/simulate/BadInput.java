package dev.ratelimit.simulate;

/** Something wrong with a log or an option, in words for the operator. */
public final class BadInput extends RuntimeException {
  private static final long serialVersionUID = 1L;

  BadInput(String message) {
    super(message);
  }
}
