package dev.ratelimit.report;

import static java.util.stream.Collectors.joining;

import dev.ratelimit.gate.Clock;
import dev.ratelimit.hook.method.Survey;
import dev.ratelimit.kind.httpclient.OutboundMatch;
import dev.ratelimit.kind.httpserver.InboundMatch;
import dev.ratelimit.kind.method.MethodMatch;
import dev.ratelimit.rule.Match;
import dev.ratelimit.rule.Policies;
import dev.ratelimit.rule.Rule;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Answers "why is my rule not firing?". It keeps only text, never a class or a loader. */
public final class Hints {
  /** Searching the loaded classes is too much work to repeat for each look at a dashboard. */
  private static final long SEARCH_LASTS = Duration.ofSeconds(10).toNanos();

  private final Supplier<Class<?>[]> loadedClasses;
  private final Clock clock;
  private final Map<String, String> misses = new HashMap<>();
  private long searchedAt;

  public Hints(Supplier<Class<?>[]> loadedClasses, Clock clock) {
    this.loadedClasses = loadedClasses;
    this.clock = clock;
  }

  /** Gives a hint to each of these rules that has met no call. Their hooks must be filled in. */
  synchronized void addTo(Map<RuleSnapshot, Rule> rules) {
    if (misses.isEmpty() || clock.now() - searchedAt > SEARCH_LASTS) {
      misses.clear();
      searchedAt = clock.now();
    }
    Search search = new Search();
    rules.forEach(
        (rule, settings) -> {
          if (rule.admitted + rule.rejected + rule.waiting == 0) {
            rule.hint =
                isHooked(rule)
                    ? "no call has matched yet; " + whatToCheck(settings)
                    : "nothing is hooked: " + search.whyNotHooked(settings.match());
          }
        });
  }

  /** JDBC's own interfaces have default methods, which are hooked even without a driver. */
  private static boolean isHooked(RuleSnapshot rule) {
    return rule.hooks.stream().anyMatch(hook -> !hook.startsWith("java.sql."));
  }

  private String whatToCheck(Rule rule) {
    Policies policies = rule.policies();
    if (policies.during != null && policies.during.onFor(clock.wallMillis()) == 0) {
      return "the rule is off now, outside the times of its during";
    }
    return (policies.applies == null ? "" : "its when or unless may leave every call out; also, ")
        + whatToCheck(rule.match());
  }

  private static String whatToCheck(Match match) {
    if (match instanceof MethodMatch) {
      return "a call that began before the rule did is not counted";
    }
    if (match instanceof InboundMatch) {
      return "a path includes the context path, and discover shows the paths that arrive";
    }
    return match instanceof OutboundMatch
        ? "a host is as the application spells it, and discover shows the hosts that it calls"
        : "a write matches by its target table alone, and discover shows the tables in use";
  }

  /** Lists the loaded classes at most once for all the rules of a snapshot. */
  private final class Search {
    private @Nullable Survey survey;

    String whyNotHooked(Match match) {
      if (match instanceof MethodMatch) {
        return misses.computeIfAbsent(match.describe(), unused -> explain((MethodMatch) match));
      }
      if (match instanceof InboundMatch) {
        return "no servlet container is loaded so far, and other HTTP servers need a method rule";
      }
      return match instanceof OutboundMatch
          ? "no HTTP client that the agent knows is loaded so far, and others need a method rule"
          : "no JDBC driver has loaded its statements so far, and other clients need a method rule";
    }

    private String explain(MethodMatch match) {
      Survey loaded = survey == null ? surveyLoadedClasses() : survey;
      survey = loaded;
      return match.signatures().stream()
          .map(signature -> loaded.explainMiss(signature, "loaded so far"))
          .collect(joining("; also, "));
    }

    private Survey surveyLoadedClasses() {
      Map<String, @Nullable ClassLoader> classes = new HashMap<>();
      for (Class<?> type : loadedClasses.get()) {
        boolean lambda = type.getName().indexOf('/') >= 0;
        if (!type.isArray() && !lambda && type.getClassLoader() != Hints.class.getClassLoader()) {
          classes.put(type.getName(), type.getClassLoader());
        }
      }
      return new Survey(classes);
    }
  }
}
