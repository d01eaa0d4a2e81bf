package dev.ratelimit.bench.whole;

import com.acme.bench.Orders;
import java.io.IOException;
import java.util.List;

/** Compares H2's prepared inserts under one rule with those without the agent. */
public final class InsertThroughput {
  /** Two JVMs compile the same code to speeds some 4% apart, so it takes many pairs. */
  private static final int PAIRS = 20;

  /** For the rows that have the target, since they lie close to it. */
  private static final int MORE_PAIRS = 60;

  private static final int WARM_UPS = 24;

  /** By their end, the JVM without the agent has also moved H2's objects to the old generation. */
  private static final int ROUNDS_BETWEEN = 8;

  private static final int ROUNDS = 16;
  private static final int ROWS = 50_000;
  private static final String HEAP = "-Xms512m";

  private InsertThroughput() {}

  public static void main(String[] arguments) throws IOException {
    compare("prepared once, sliding window", MORE_PAIRS, ROWS, "h2-sliding-window.conf");
    compare("prepared once, token bucket", MORE_PAIRS, ROWS, "h2-token-bucket.conf");
    compare("prepared once, JDBC's default leaky bucket", PAIRS, ROWS, "h2.conf");
    compare("prepared for each row, leaky bucket", PAIRS, 1, "h2.conf");
  }

  private static void compare(String title, int pairs, int rowsPerStatement, String rules)
      throws IOException {
    String argument = Integer.toString(rowsPerStatement);
    Duel early = new Duel();
    Duel settled = new Duel();
    for (int pair = 0; pair < pairs; pair++) {
      try (Application plain = new Application(List.of(HEAP), Orders.class, argument);
          Application limited =
              new Application(
                  List.of(HEAP, Application.agentWith(rules)), Orders.class, argument)) {
        Duel.Side withoutAgent = () -> insertsPerSecond(plain);
        Duel.Side withAgent = () -> insertsPerSecond(limited);
        early.run(WARM_UPS, ROUNDS, withoutAgent, withAgent);
        settled.run(ROUNDS_BETWEEN, ROUNDS, withoutAgent, withAgent);
        // Each round ends by truncating the table, which is a write too.
        long writes = (WARM_UPS + ROUNDS + ROUNDS_BETWEEN + ROUNDS) * (ROWS + 1L);
        limited.requireCounted("admitted", writes, writes);
      }
    }
    print(early, title + ", early");
    print(settled, title + ", settled");
  }

  private static void print(Duel duel, String title) {
    duel.print("H2 in memory, " + title, "Prepared inserts/s", "one rule");
    duel.printOverall();
  }

  private static double insertsPerSecond(Application orders) throws IOException {
    return ROWS * 1e9 / Double.parseDouble(orders.ask(Integer.toString(ROWS)));
  }
}
