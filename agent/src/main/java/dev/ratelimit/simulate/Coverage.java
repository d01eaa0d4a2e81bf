package dev.ratelimit.simulate;

import dev.ratelimit.kind.httpserver.InboundMatch;
import dev.ratelimit.limit.Limit;
import dev.ratelimit.limit.Rate;
import dev.ratelimit.rule.Key;
import dev.ratelimit.rule.Outcome;
import dev.ratelimit.rule.Policies;
import dev.ratelimit.rule.Rule;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Says how far a log can exercise a rule. */
final class Coverage {
  private static final long FINE_PERIOD = 10 * TimeFormat.SECOND;
  private static final String HEADER = "header.";
  private static final String COOKIE = "cookie.";

  private final LogFormat format;

  Coverage(LogFormat format) {
    this.format = format;
  }

  /** Returns whether a rule may look at that header. */
  static boolean reads(Rule rule, String header) {
    return header.matches("(?i)Host|Cookie|X-Forwarded-For")
        || rule.counting().uses(HEADER + header);
  }

  /** Returns why the log cannot exercise a rule, or null if it can. */
  @Nullable String obstacleTo(Rule rule) {
    if (!(rule.match() instanceof InboundMatch)) {
      return "an access log holds only inbound requests; try this rule with --traffic";
    }
    Set<String> lacking = new LinkedHashSet<>();
    rule.counting().keysUsed().stream()
        .map(Key::name)
        .filter(key -> !holds(key))
        .forEach(lacking::add);
    if (((InboundMatch) rule.match()).readsHost() && !holds("host")) {
      lacking.add("host");
    }
    Policies policies = rule.policies();
    if ((policies.countWhen != null || policies.breaker != null) && !format.has(Field.STATUS)) {
      lacking.add("status");
    }
    if (rule.limits().isEmpty() && policies.breaker == null && !format.hasDuration()) {
      lacking.add("duration");
    }
    if (!lacking.isEmpty()) {
      return "the log's format has no "
          + String.join(" or ", lacking)
          + "; if the lines do, describe them with --format";
    }
    return policies.countWhen != null && asksForMoreThanStatus(policies.countWhen)
        ? "count-when needs more of the outcome than the status, which is all that a log gives"
        : null;
  }

  /** Returns which header a rule needs that the format allows for but no line had, or null. */
  static @Nullable String headerNeverMet(Rule rule, LineParser parser) {
    return rule.counting().keysUsed().stream()
        .map(Key::name)
        .filter(key -> key.startsWith(HEADER) && !parser.hasMet(key.substring(HEADER.length())))
        .findFirst()
        .orElse(null);
  }

  /** Returns whether calls hold permits, for as long as they run, that they may then give back. */
  boolean blursSmallestLimit(Rule rule) {
    return rule.policies().countWhen != null && format.hasDuration() && !rule.limits().isEmpty();
  }

  /** Returns what to bear in mind about the figures of a rule that was exercised. */
  List<String> caveatsFor(Rule rule, boolean wholeSeconds) {
    List<String> caveats = new ArrayList<>();
    boolean overlaps = rule.concurrency() != Rule.UNLIMITED;
    if (!format.hasDuration() && (overlaps || rule.policies().breaker != null)) {
      caveats.add(
          "The log has no durations, so calls end at once: none overlap, and none is slow.");
    }
    if (wholeSeconds
        && ((overlaps && format.hasDuration())
            || rule.limits().stream().anyMatch(Coverage::isFine))) {
      caveats.add(
          "One-second timestamps are too coarse for this rule, as all requests of a second arrive together. Log milliseconds for figures that you can rely on.");
    }
    if (blursSmallestLimit(rule)) {
      caveats.add(
          "No smallest limit is given: under count-when, a call that does not count still holds a permit while it runs. Try other limits to find it.");
    }
    if (((InboundMatch) rule.match()).isBehindProxies()
        && rule.counting().uses("client-ip")
        && !holds(HEADER + "X-Forwarded-For")) {
      caveats.add(
          "trusted-proxies is set, but the log's format has no X-Forwarded-For, so client-ip is the logged address, which may be a proxy's.");
    }
    return caveats;
  }

  /** Returns whether the order of events within a second decides much under a limit. */
  private static boolean isFine(Limit limit) {
    Rate rate = limit.rate();
    return rate.permits() > 0
        && (double) rate.periodNanos() / rate.permits() * limit.largestBurst() < FINE_PERIOD;
  }

  private boolean holds(String key) {
    if (key.startsWith(HEADER)) {
      return format.has(Field.HEADER, key.substring(HEADER.length()));
    }
    if (key.startsWith(COOKIE)) {
      return format.has(Field.COOKIE, key.substring(COOKIE.length())) || holds(HEADER + "Cookie");
    }
    if (key.startsWith("query.")) {
      return format.has(Field.REQUEST) || format.has(Field.QUERY) || format.targetHasQuery;
    }
    switch (key) {
      case "client-ip":
        return format.has(Field.PEER);
      case "user":
        return format.has(Field.USER);
      case "host":
        return format.has(Field.HOST) || holds(HEADER + "Host");
      default:
        return !key.equals("thread");
    }
  }

  private static boolean asksForMoreThanStatus(Predicate<Outcome> condition) {
    Probe probe = new Probe();
    for (probe.status = 100; probe.status < 600; probe.status++) {
      boolean unused = condition.test(probe);
    }
    return probe.askedForMore;
  }

  private static final class Probe implements Outcome {
    int status;
    boolean askedForMore;

    @Override
    public int status() {
      return status;
    }

    @Override
    public @Nullable String header(String name) {
      askedForMore = true;
      return null;
    }

    @Override
    public @Nullable Throwable exception() {
      askedForMore = true;
      return null;
    }
  }
}
