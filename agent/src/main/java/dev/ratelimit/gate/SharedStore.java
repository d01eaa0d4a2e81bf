package dev.ratelimit.gate;

import dev.ratelimit.rule.RedisSettings.OnFailure;
import dev.ratelimit.rule.Rule;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where JVMs keep the limits that they share. No method blocks, except {@link #reset}. */
public interface SharedStore {
  /** Returns whether it is worth asking. */
  boolean isUp();

  /** Returns a number that changes when the store has lost its data. */
  long epoch();

  /** Returns how many JVMs share the limits, as last known. */
  int instances();

  /** Returns the most nanoseconds that a call may wait for an answer. */
  long timeout();

  OnFailure onFailure();

  /**
   * Has the queries answered, after all earlier ones for their keys, and grants the takes among
   * them together or not at all. If an answer is missing when {@code whenDone} runs, on any thread,
   * the store is no longer up.
   */
  void ask(List<Query> queries, Runnable whenDone);

  /** Hears that an answer has not come in time. After that, the store is no longer up. */
  void giveUp();

  /** Forgets what these keys of a rule have used, or all keys, and returns how many there were. */
  int reset(Rule rule, @Nullable Collection<String> keys) throws IOException;
}
