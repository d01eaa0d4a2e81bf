package dev.ratelimit.gate;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The answer for a call that must not block its thread, which may come later. */
public interface Deferral {
  /** Returns whether the answer is there. If not, {@link #whenDecided} must be called. */
  boolean isDecided();

  /** Returns the answer: null if the call may go. */
  @Nullable Refusal decision();

  /** Returns what to release when a call that went has ended. */
  Admission admission();

  /** Has one of the agent's threads pass on the answer. */
  void whenDecided(Consumer<@Nullable Refusal> then);

  /** Ends the wait with a refusal, unless it is over. */
  void cancel();
}
