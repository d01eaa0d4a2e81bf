package dev.ratelimit.gate;

import dev.ratelimit.rule.Outcome;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a rule needs of an outcome, read before any lock is taken: the application's code runs. */
final class Verdict {
  final boolean counts;
  final boolean failed;
  final long pause;

  Verdict(Outcome outcome, @Nullable Predicate<Outcome> countWhen) {
    this.counts = countWhen == null || countWhen.test(outcome);
    this.failed = outcome.isFailure();
    this.pause = outcome.pause();
  }
}
