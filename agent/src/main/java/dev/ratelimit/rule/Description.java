package dev.ratelimit.rule;

import dev.ratelimit.log.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Says a rule in one line of plain words. */
final class Description {
  private final StringBuilder calls = new StringBuilder();
  private final StringBuilder qualifications = new StringBuilder();
  private final List<String> policies = new ArrayList<>();

  Description(String name, boolean dryRun, Match match) {
    calls.append(name).append(dryRun ? " (dry run): " : ": ").append(match.describe());
  }

  /** Adds words on which calls the rule is about, as in {@code unless user is root}. */
  void narrow(String words) {
    calls.append(' ').append(words);
  }

  /** Adds words to follow the limit. */
  void qualify(String words) {
    qualifications.append(", ").append(words);
  }

  /** Adds a clause to the end of the line. */
  void add(String clause) {
    policies.add(clause);
  }

  String line(
      Limits limits,
      Concurrency concurrency,
      KeyedCounting counting,
      Waiting waiting,
      @Nullable Answer answer) {
    String refused = "refused" + (answer == null ? "" : answer.describe());
    StringJoiner clauses = new StringJoiner("; ", calls + ": ", "");
    if (limits.isEmpty() && !concurrency.isSet()) {
      clauses.add("any number" + counting.describe() + qualifications);
      policies.forEach(clauses::add);
      clauses.add("calls are then " + refused);
    } else {
      clauses.add("at most " + amount(limits, concurrency) + counting.describe() + qualifications);
      if (limits.refuseAll()) {
        clauses.add("all are " + refused);
      } else if (waiting.maxWait() == 0) {
        clauses.add("more are " + refused);
      } else {
        boolean special = answer != null && !answer.describe().isEmpty();
        clauses.add(waits(waiting, concurrency) + (special ? ", or else are " + refused : ""));
      }
      policies.forEach(clauses::add);
    }
    return Printable.of(clauses.toString());
  }

  static String amount(@Nullable Limits limits, Concurrency concurrency) {
    StringJoiner amount = new StringJoiner(" and ");
    if (limits != null && !limits.isEmpty()) {
      amount.add(limits.describe());
    }
    if (concurrency.isSet()) {
      amount.add(concurrency.describe());
    }
    return amount.toString();
  }

  private static String waits(Waiting waiting, Concurrency concurrency) {
    boolean differs = concurrency.isSet() && waiting.maxWaitForConcurrency() < waiting.maxWait();
    return "more wait "
        + howLong(waiting.maxWait())
        + (differs ? ", but for a call to end " + howLong(waiting.maxWaitForConcurrency()) : "");
  }

  private static String howLong(long wait) {
    return wait == Rule.FOREVER ? "as long as it takes" : "up to " + Words.duration(wait);
  }
}
