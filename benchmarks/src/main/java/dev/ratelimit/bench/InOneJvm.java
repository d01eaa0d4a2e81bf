package dev.ratelimit.bench;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.openjdk.jmh.Main;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.options.CommandLineOptions;

/** Runs JMH with its own arguments, then sets each of the agent's scores against its best peer. */
public final class InOneJvm {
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
    Map<String, Double> scores = new HashMap<>();
    for (RunResult run : new Runner(options).run()) {
      Result<?> memory = run.getSecondaryResults().get("bytesPerKey");
      String name = run.getParams().getBenchmark().replace("dev.ratelimit.bench.", "");
      scores.put(name, (memory == null ? run.getPrimaryResult() : memory).getScore());
    }
    System.out.println();
    ROWS.forEach(row -> row.print(scores));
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
    void print(Map<String, Double> scores) {
      Double score = scores.get(ours);
      if (score == null || !scores.keySet().containsAll(peers)) {
        return;
      }
      Map.Entry<String, Double> best =
          scores.entrySet().stream()
              .filter(entry -> peers.contains(entry.getKey()))
              .min(Comparator.comparing(Map.Entry::getValue))
              .orElseThrow();
      double ratio = score / best.getValue();
      System.out.printf(
          Locale.ROOT,
          "%-40s %7.1f  %-20s %7.1f  ratio %.2f%s%n",
          ours,
          score,
          best.getKey().substring(best.getKey().indexOf('.') + 1),
          best.getValue(),
          ratio,
          verdict(ratio));
    }

    private String verdict(double ratio) {
      return target == NO_TARGET
          ? ""
          : ", target " + target + ": " + (ratio <= target ? "met" : "MISSED");
    }
  }
}
