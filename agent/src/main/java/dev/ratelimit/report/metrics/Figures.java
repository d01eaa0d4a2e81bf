package dev.ratelimit.report.metrics;

import static dev.ratelimit.report.metrics.Figure.jmxOnly;
import static dev.ratelimit.report.metrics.Figure.real;
import static dev.ratelimit.report.metrics.Figure.whole;

import dev.ratelimit.report.RedisSnapshot;
import dev.ratelimit.report.RuleSnapshot;
import dev.ratelimit.report.Snapshot;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What Prometheus and JMX show. A new entry here appears in both. */
final class Figures {
  static final List<Figure<Snapshot>> OF_AGENT =
      Arrays.asList(
          jmxOnly("File", String.class, "The rules file.", s -> s.file),
          jmxOnly(
              "Problems",
              String[].class,
              "What is wrong with the file.",
              s -> s.problems.toArray(new String[0])),
          whole(
              "ProblemCount",
              "file_problems",
              "Errors in the rules file as it is now.",
              s -> s.problems.size()),
          whole(
              "FailedReloads",
              "failed_reloads_total",
              "Changes to the file that were refused.",
              s -> s.failedReloads),
          whole("Faults", "faults_total", "Faults inside the agent.", s -> s.faults),
          whole(
              "UnknownStatements",
              "unknown_statements_total",
              "Statements prepared before the hooks, with SQL unknown.",
              s -> s.unknownStatements),
          whole("RedisUp", "redis_up", "1 while limits are shared.", ofRedis(r -> r.up ? 1 : 0)),
          whole(
              "RedisOutages",
              "redis_outages_total",
              "Times that Redis became unavailable.",
              ofRedis(r -> r.outages)),
          whole(
              "RedisInstances",
              "redis_instances",
              "JVMs in the namespace, as last known.",
              ofRedis(r -> r.instances)),
          whole(
              "RedisScriptCalls",
              "redis_script_calls_total",
              "Scripts sent to Redis, each for one or more calls.",
              ofRedis(r -> r.scriptCalls)),
          real(
              "StartTimeSeconds",
              "start_time_seconds",
              "When the agent started, since 1970.",
              s -> s.startedAt / 1e3));

  static final List<Figure<RuleSnapshot>> OF_RULE =
      Arrays.asList(
          jmxOnly("Description", String.class, "What the rule does.", r -> r.description),
          jmxOnly("DryRun", Boolean.class, "Whether the rule only counts.", r -> r.dryRun),
          jmxOnly("Hint", String.class, "Why the rule may not be firing.", r -> r.hint),
          jmxOnly("Admitted", Long.class, "Calls that went, delayed or not.", r -> r.admitted),
          jmxOnly("Delayed", Long.class, "Calls that went after a wait.", r -> r.delayed),
          jmxOnly("Rejected", Long.class, "Calls that the rule refused.", r -> r.rejected),
          jmxOnly("TotalWaitSeconds", Double.class, "All waits added up.", r -> r.totalWaitSeconds),
          real(
              "LongestWaitSeconds",
              "longest_wait_seconds",
              "The longest wait so far.",
              r -> r.longestWaitSeconds),
          whole("Waiting", "calls_waiting", "Calls that wait now.", r -> r.waiting),
          whole(
              "InProgress",
              "calls_in_progress",
              "Calls that hold a permit of concurrency.",
              r -> r.inProgress),
          real(
              "LimitPerSecond",
              "limit_per_second",
              "The slowest limit, for each key.",
              r -> r.limitPerSecond),
          whole(
              "Concurrency",
              "concurrency_limit",
              "Most calls at once, for each key.",
              r -> r.concurrency),
          whole("Keys", "keys", "Keys remembered.", r -> r.keys),
          whole(
              "ForgottenKeys",
              "forgotten_keys_total",
              "Keys in use that max-keys pushed out.",
              r -> r.forgottenKeys),
          whole("Hooks", "hooks", "Methods hooked for the rule.", r -> r.hookCount));

  private Figures() {}

  private static Function<Snapshot, @Nullable Number> ofRedis(
      Function<RedisSnapshot, Number> reader) {
    return snapshot -> snapshot.redis == null ? null : reader.apply(snapshot.redis);
  }
}
