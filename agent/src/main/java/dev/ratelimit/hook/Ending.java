package dev.ratelimit.hook;

import dev.ratelimit.rule.Outcome;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** How a method ended, or the stage that it returned. */
public final class Ending implements Outcome {
  private final @Nullable Object result;
  private final @Nullable Throwable thrown;

  /** Takes what was thrown out of the wrapper that a dependent stage puts around it. */
  public Ending(@Nullable Object result, @Nullable Throwable thrown) {
    Throwable cause = thrown instanceof CompletionException ? thrown.getCause() : null;
    this.result = result;
    this.thrown = cause == null ? thrown : cause;
  }

  @Override
  public @Nullable Object result() {
    return result;
  }

  @Override
  public @Nullable Throwable exception() {
    return thrown;
  }
}
