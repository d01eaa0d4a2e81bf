package dev.ratelimit.bench.whole;

import java.io.IOException;
import java.util.Locale;

/** The throughput of one application with and without the agent, measured in alternate rounds. */
final class Duel {
  /** Works for a moment, while the other side is idle, and returns its calls per second. */
  interface Side {
    double round() throws IOException;
  }

  private final Samples plain = new Samples();
  private final Samples limited = new Samples();

  /** Adds rounds, after some that pay for compiling. The sides take turns to go first. */
  void run(int warmUps, int rounds, Side withoutAgent, Side withAgent) throws IOException {
    for (int i = 0; i < warmUps; i++) {
      withoutAgent.round();
      withAgent.round();
    }
    for (int i = 0; i < rounds; i++) {
      if (i % 2 == 0) {
        plain.add(withoutAgent.round());
        limited.add(withAgent.round());
      } else {
        limited.add(withAgent.round());
        plain.add(withoutAgent.round());
      }
    }
  }

  void print(String application, String unit, String rules) {
    Table.head(application, unit, "Ratio");
    Table.row("no agent", plain.describe(0), "1");
    Table.row(rules, limited.describe(0), limited.over(plain).describe(3));
  }

  /** For rounds of equal work. Unlike a median, this counts the rare slow rounds in full. */
  void printOverall() {
    double ratio = limited.harmonicMean() / plain.harmonicMean();
    System.out.printf(Locale.ROOT, "%nRatio by total time: %.3f%n", ratio);
  }
}
