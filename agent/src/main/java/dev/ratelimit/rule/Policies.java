package dev.ratelimit.rule;

import dev.ratelimit.limit.BreakerSettings;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a rule says beyond rates and concurrency. It is filled in once, while the file is read. */
public final class Policies {
  /** {@code when} and {@code unless}. */
  public @Nullable Predicate<Call> applies;

  public @Nullable Hours during;

  /** From a result of {@link Counting#keyOf} to the first override that matches it. */
  public Function<String, @Nullable Allowance> overrides = key -> null;

  /** What each of the overrides allows. */
  public List<Allowance> allowances = Collections.emptyList();

  /** {@code reject} and {@code headers}. */
  public @Nullable Answer answer;

  public @Nullable Predicate<Outcome> countWhen;

  /** Nanoseconds, or 0. */
  public long blockFor;

  public @Nullable BreakerSettings breaker;

  /**
   * Whether JVMs share the limits and blocks, as {@code store = redis} has it but for a dry run.
   */
  public boolean shared;

  /** Whether {@code concurrency = adaptive}. */
  public boolean adaptive;

  /** Whether calls have a {@link Call#server} that may ask for a pause. */
  public boolean pauses;

  /** Returns whether hooks must report how each call ends. */
  public boolean needOutcome() {
    return countWhen != null || breaker != null || pauses || isAnyAdaptive();
  }

  /** Returns whether the rule or one of its overrides has an adaptive concurrency. */
  public boolean isAnyAdaptive() {
    return adaptive || allowances.stream().anyMatch(allowance -> allowance.adaptive);
  }
}
