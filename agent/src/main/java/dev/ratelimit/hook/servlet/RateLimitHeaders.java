package dev.ratelimit.hook.servlet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ratelimit.gate.Quota;
import dev.ratelimit.limit.Rate;
import dev.ratelimit.rule.Rule;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The headers {@code RateLimit} and {@code RateLimit-Policy}, which list one item per rule. */
final class RateLimitHeaders {
  private static final long SECOND = TimeUnit.SECONDS.toNanos(1);

  private final Map<String, String> headers = new LinkedHashMap<>();

  /** Tells what a rule allows. A rule with a breaker alone has nothing to tell. */
  void addPolicy(Rule rule, @Nullable Rate rate, int concurrency) {
    if (rate != null) {
      // The header knows only whole seconds, and its window is optional.
      long period = rate.periodNanos();
      String window = period % SECOND == 0 ? ";w=" + period / SECOND : "";
      add("RateLimit-Policy", rule, ";q=" + rate.permits() + window);
    } else if (concurrency != Rule.UNLIMITED) {
      add("RateLimit-Policy", rule, ";q=" + concurrency + ";qu=\"concurrent-requests\"");
    }
  }

  /** Tells what is left, and when there is more unless that is 0 seconds. */
  void addState(Rule rule, long remaining, long seconds) {
    add("RateLimit", rule, ";r=" + remaining + (seconds > 0 ? ";t=" + seconds : ""));
  }

  void addQuota(Quota quota) {
    addPolicy(quota.rule, quota.rate, quota.concurrency);
    addState(quota.rule, quota.remaining, seconds(quota.reset));
  }

  Map<String, String> byName() {
    return headers;
  }

  static long seconds(long nanos) {
    return (nanos + SECOND - 1) / SECOND;
  }

  private void add(String header, Rule rule, String parameters) {
    headers.merge(header, quoted(rule.name()) + parameters, (first, next) -> first + ", " + next);
  }

  /** Returns a structured-field string, with what that cannot hold percent-encoded. */
  private static String quoted(String name) {
    StringBuilder quoted = new StringBuilder("\"");
    for (byte b : name.getBytes(UTF_8)) {
      if (b < ' ' || b > '~' || b == '"' || b == '\\' || b == '%') {
        quoted.append(String.format(Locale.ROOT, "%%%02X", b & 0xff));
      } else {
        quoted.append((char) b);
      }
    }
    return quoted.append('"').toString();
  }
}
