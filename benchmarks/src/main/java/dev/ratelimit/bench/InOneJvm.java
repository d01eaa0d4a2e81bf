package dev.ratelimit.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import org.openjdk.jmh.Main;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptions;

/**
 * Runs JMH with its own arguments, then sets each of the agent's scores against its best peer. A
 * machine's speed drifts, so it makes several passes, and compares only within each.
 */
public final class InOneJvm {
  private static final int PASSES =
      Integer.parseInt(System.getenv().getOrDefault("BENCH_PASSES", "5"));
  private static final double NO_TARGET = 0;
  private static final String[] HOT_PEERS = {"bucket4j", "resilience4j", "guava", "sentinel"};

  private static final List<Row> ROWS =
      List.of(
          new Row("Admitted", "agentSlidingWindow", 0.5, HOT_PEERS),
          new Row("Admitted", "agentTokenBucket", 0.5, HOT_PEERS),
          new Row("Admitted", "agentByTheClock", NO_TARGET, HOT_PEERS),
          new Row("AdmittedInPairs", "agentSlidingWindow", 0.5, HOT_PEERS),
          new Row("AdmittedInPairs", "agentTokenBucket", 0.5, HOT_PEERS),
          new Row("Refused", "agentSlidingWindow", 0.8, "bucket4j", "guava", "resilience4j"),
          new Row("Refused", "agentTokenBucket", 0.8, "bucket4j", "guava", "resilience4j"),
          new Row("Refused", "agentThrowing", NO_TARGET, "resilience4jThrowing"),
          new Row("Keyed", "agentSlidingWindow", NO_TARGET, "bucket4jInAMap"),
          new Row("Keyed", "agentTokenBucket", NO_TARGET, "bucket4jInAMap"),
          new Row("Keyed", "agentWithCondition", NO_TARGET, "bucket4jInAMap"),
          new Row("ManyKeys", "agentWithCondition", NO_TARGET, "bucket4jInCaffeine"),
          new Row("ManyKeys", "agentWithCondition", NO_TARGET, "bucket4jInAMap"),
          new Row("ManyKeys", "agentSlidingWindow", NO_TARGET, "bucket4jInAMap"),
          new Row("ManyKeys", "agentTokenBucket", NO_TARGET, "bucket4jInAMap"),
          new Row("ManyKeys", "agentSlidingWindow", 0.6, "bucket4jInCaffeine"),
          new Row("ManyKeys", "agentTokenBucket", 0.4, "bucket4jInCaffeine"),
          new Row("Footprint", "agentSlidingWindow", 0.6, "bucket4jInCaffeine"),
          new Row("Footprint", "agentSlidingWindowOfTenSlots", 0.6, "bucket4jInCaffeine"),
          new Row("Footprint", "agentTokenBucket", 0.4, "bucket4jInCaffeine"),
          new Row("Unmatched", "servletThousandRules", 2, "servletOneRule"),
          new Row("Unmatched", "jdbcThousandRules", 2, "jdbcOneRule"));

  private InOneJvm() {}

  /** Takes JMH's arguments. */
  public static void main(String[] arguments) throws Exception {
    CommandLineOptions options = new CommandLineOptions(arguments);
    if (options.shouldHelp() || options.shouldList() || options.shouldListProfilers()) {
      Main.main(arguments);
      return;
    }
    List<Map<String, Double>> passes = new ArrayList<>();
    while (passes.size() < PASSES) {
      passes.add(pass(options));
    }
    System.out.println();
    ROWS.forEach(row -> row.print(passes));
  }

  private static Map<String, Double> pass(CommandLineOptions options) throws RunnerException {
    Map<String, Double> scores = new HashMap<>();
    for (RunResult run : new Runner(options).run()) {
      Result<?> memory = run.getSecondaryResults().get("bytesPerKey");
      String name = run.getParams().getBenchmark().replace("dev.ratelimit.bench.", "");
      scores.put(name, (memory == null ? run.getPrimaryResult() : memory).getScore());
    }
    return scores;
  }

  private static final class Row {
    private final String ours;
    private final double target;
    private final List<String> peers;

    Row(String suite, String ours, double target, String... peers) {
      this.ours = suite + '.' + ours;
      this.target = target;
      this.peers = List.of(peers).stream().map(peer -> suite + '.' + peer).toList();
    }

    /** Prints nothing unless the agent and all its peers have run. */
    void print(List<Map<String, Double>> passes) {
      Set<String> run = passes.get(0).keySet();
      if (!run.contains(ours) || !run.containsAll(peers)) {
        return;
      }
      String best =
          Collections.min(peers, Comparator.comparing(peer -> median(passes, scoreOf(peer))));
      ToDoubleFunction<Map<String, Double>> ratio =
          pass -> scoreOf(ours).applyAsDouble(pass) / scoreOf(best).applyAsDouble(pass);
      DoubleSummaryStatistics range = passes.stream().mapToDouble(ratio).summaryStatistics();
      System.out.printf(
          Locale.ROOT,
          "%-40s %7.1f  %-20s %7.1f  ratio %.2f (%.2f to %.2f)%s%n",
          ours,
          median(passes, scoreOf(ours)),
          best.substring(best.indexOf('.') + 1),
          median(passes, scoreOf(best)),
          median(passes, ratio),
          range.getMin(),
          range.getMax(),
          verdict(median(passes, ratio)));
    }

    private static ToDoubleFunction<Map<String, Double>> scoreOf(String benchmark) {
      return pass -> Objects.requireNonNull(pass.get(benchmark));
    }

    private static double median(
        List<Map<String, Double>> passes, ToDoubleFunction<Map<String, Double>> figure) {
      return passes.stream().mapToDouble(figure).sorted().toArray()[passes.size() / 2];
    }

    private String verdict(double ratio) {
      return target == NO_TARGET
          ? ""
          : ", target " + target + ": " + (ratio <= target ? "met" : "MISSED");
    }
  }
}
