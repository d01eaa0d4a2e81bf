package dev.ratelimit.report;

import static java.util.stream.Collectors.joining;

import dev.ratelimit.log.Printable;
import dev.ratelimit.rule.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A snapshot for a terminal: trouble first, then a table of counts, then each rule's details. */
public final class StatusText {
  private static final int MOST_KEYS = 5;
  private static final int MOST_CLASSES = 4;
  private static final String NONE = "-";

  private final Snapshot now;
  private final @Nullable Snapshot before;
  private final List<String> lines = new ArrayList<>();

  private StatusText(Snapshot now, @Nullable Snapshot before) {
    this.now = now;
    this.before = before;
  }

  /** Returns printable lines. With an earlier snapshot, they include the rates since then. */
  public static List<String> of(Snapshot now, @Nullable Snapshot before) {
    StatusText text = new StatusText(now, before);
    text.addHeading();
    if (!now.rules.isEmpty()) {
      text.addTable();
      now.rules.forEach(text::addDetails);
    }
    text.lines.replaceAll(Printable::of);
    return text.lines;
  }

  private void addHeading() {
    String file = now.file == null ? "no rules file" : now.file;
    lines.add(file + "; the agent has run for " + timeSince(now.startedAt));
    if (!now.problems.isEmpty()) {
      lines.add("THE FILE IS NOT IN EFFECT as it is now, because of:");
      now.problems.forEach(problem -> lines.add("  " + problem));
    }
    if (now.unknownStatements > 0) {
      String count = Words.count(now.unknownStatements);
      lines.add("Statements older than the hooks, whose table and sql are unknown: " + count);
    }
    if (now.faults > 0) {
      lines.add("FAULTS inside the agent: " + Words.count(now.faults) + "; its log has them");
    }
    if (now.redis != null) {
      addRedis(now.redis);
    }
    if (now.rules.isEmpty()) {
      lines.add("no rule is at work, so nothing is limited");
    }
  }

  private void addRedis(RedisSnapshot redis) {
    String time = timeSince(redis.since);
    if (redis.problem != null) {
      lines.add("REDIS at " + redis.address + " IS UNAVAILABLE for " + time + ": " + redis.problem);
      lines.add("  until it is back, " + redis.fallback);
    } else if (redis.up) {
      String counts = "JVMs: " + redis.instances + ", outages: " + Words.count(redis.outages);
      lines.add("Redis at " + redis.address + " is up for " + time + "; " + counts);
    } else {
      lines.add("connecting to Redis at " + redis.address);
    }
  }

  private String timeSince(long millis) {
    return Words.duration(TimeUnit.SECONDS.toNanos(Math.max(0, now.time - millis) / 1000));
  }

  private void addTable() {
    Map<String, Function<RuleSnapshot, String>> columns = new LinkedHashMap<>();
    columns.put("RULE", rule -> rule.name + (rule.dryRun ? " (dry run)" : ""));
    columns.put("ADMITTED", rule -> Words.count(rule.admitted));
    columns.put("DELAYED", rule -> Words.count(rule.delayed));
    columns.put("REJECTED", rule -> Words.count(rule.rejected));
    if (before != null) {
      columns.put("ADMITTED/s", rule -> rate(rule, before, each -> each.admitted));
      columns.put("REJECTED/s", rule -> rate(rule, before, each -> each.rejected));
    }
    columns.put("WAITING", rule -> Words.count(rule.waiting));
    columns.put("RUNNING", rule -> rule.concurrency == null ? NONE : Words.count(rule.inProgress));
    columns.put("KEYS", rule -> rule.key == null ? NONE : Words.count(rule.keys));

    String[] rows = new String[now.rules.size() + 1];
    columns.forEach(
        (title, cell) -> {
          List<String> cells = new ArrayList<>(Collections.singleton(title));
          now.rules.forEach(rule -> cells.add(cell.apply(rule)));
          int width = cells.stream().mapToInt(String::length).max().orElse(1);
          for (int i = 0; i < rows.length; i++) {
            rows[i] =
                rows[i] == null
                    ? String.format(Locale.ROOT, "%-" + width + "s", cells.get(i))
                    : String.format(Locale.ROOT, "%s  %" + width + "s", rows[i], cells.get(i));
          }
        });
    lines.add("");
    lines.addAll(Arrays.asList(rows));
  }

  /** A rule that is new, or whose counts a reload has restarted, has no rate yet. */
  private String rate(RuleSnapshot rule, Snapshot earlier, ToLongFunction<RuleSnapshot> count) {
    for (RuleSnapshot old : earlier.rules) {
      long calls = count.applyAsLong(rule) - count.applyAsLong(old);
      boolean same = old.name.equals(rule.name) && old.dryRun == rule.dryRun;
      if (same && calls >= 0 && now.time > earlier.time) {
        return Words.count(Math.round(calls * 1000.0 / (now.time - earlier.time)));
      }
    }
    return NONE;
  }

  private void addDetails(RuleSnapshot rule) {
    lines.add("");
    lines.add(rule.description);
    if (rule.hint != null) {
      detail("not firing", rule.hint);
    }
    if (rule.lackingKey > 0) {
      detail("key missing", Words.count(rule.lackingKey) + " of its calls had no " + rule.key);
    }
    if (rule.delayed > 0) {
      detail(
          "waits",
          "mean "
              + duration(rule.totalWaitSeconds / rule.delayed)
              + ", longest "
              + duration(rule.longestWaitSeconds));
    }
    addPolicies(rule);
    if (rule.key != null) {
      addKeys(rule);
    }
    addHooks(rule);
  }

  private void addPolicies(RuleSnapshot rule) {
    if (rule.blockedKeys > 0) {
      detail("blocked", whose(rule, rule.blockedKeys) + "; reset lifts a block");
    }
    if (rule.openBreakers > 0) {
      detail("breaker open", "for " + whose(rule, rule.openBreakers));
    }
    if (rule.pauses > 0) {
      String what = rule.key == null ? "server" : "key";
      detail("paused", Words.count(rule.pauses, what) + ", after a Retry-After");
    }
    Integer lowest = rule.lowestAdaptiveLimit;
    if (lowest != null) {
      String more =
          lowest.equals(rule.highestAdaptiveLimit) ? "" : " to " + rule.highestAdaptiveLimit;
      detail("adaptive", lowest + more + " at a time now");
    }
  }

  private static String whose(RuleSnapshot rule, long keys) {
    return rule.key == null ? "all calls" : Words.count(keys, "key");
  }

  private void addKeys(RuleSnapshot rule) {
    String label = "most refused";
    for (RuleSnapshot.RefusedKey refused : first(rule.mostRefused, MOST_KEYS)) {
      int width = Words.count(rule.mostRefused.get(0).rejected).length();
      String count = String.format(Locale.ROOT, "%" + width + "s", Words.count(refused.rejected));
      detail(label, count + "  " + refused.key);
      label = "";
    }
    if (rule.forgottenKeys > 0) {
      detail("forgotten", Words.count(rule.forgottenKeys) + " keys that were in use; see max-keys");
    }
  }

  private void addHooks(RuleSnapshot rule) {
    Map<String, List<String>> byClass = new LinkedHashMap<>();
    for (String hook : rule.hooks) {
      int dot = hook.lastIndexOf('.');
      byClass
          .computeIfAbsent(hook.substring(0, dot), type -> new ArrayList<>())
          .add(hook.substring(dot + 1));
    }
    String label = "hooked";
    int shown = 0;
    for (Map.Entry<String, List<String>> type :
        first(new ArrayList<>(byClass.entrySet()), MOST_CLASSES)) {
      detail(label, type.getValue().stream().collect(joining(", ", type.getKey() + ": ", "")));
      shown += type.getValue().size();
      label = "";
    }
    if (rule.hookCount > shown) {
      detail(label, "and " + Words.count(rule.hookCount - shown) + " more");
    }
  }

  private void detail(String label, String text) {
    lines.add(String.format(Locale.ROOT, "  %-13s %s", label, text));
  }

  private static String duration(double seconds) {
    return Words.duration(Math.round(seconds * 1e9));
  }

  private static <T> List<T> first(List<T> all, int most) {
    return all.subList(0, Math.min(most, all.size()));
  }
}
