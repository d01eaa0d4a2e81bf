package dev.ratelimit.bench.whole;

import java.io.IOException;
import java.util.List;

/**
 * Times Tomcat from the launch of its JVM until it listens, and until it has answered a request,
 * which shows work that an agent has only put off. Memory is read a while later for that reason.
 */
public final class TomcatStartup {
  /** Single starts differ by a tenth and more, so it takes many. */
  private static final int ROUNDS = 100;

  private static final long SETTLING_MILLIS = 1_200;

  private final String name;
  private final List<String> options;
  private final Samples listening = new Samples();
  private final Samples answering = new Samples();
  private final Samples megabytes = new Samples();

  private TomcatStartup(String name, String... options) {
    this.name = name;
    this.options = List.of(options);
  }

  public static void main(String[] arguments) throws IOException, InterruptedException {
    TomcatStartup plain = new TomcatStartup("no agent");
    TomcatStartup limited =
        new TomcatStartup("a rule of each kind", Application.agentWith("startup.conf"));
    limited.requireEveryRuleToCount();
    List<TomcatStartup> all = List.of(plain, limited);
    for (int round = 0; round < ROUNDS; round++) {
      // The sides take turns to go first.
      all.get(round % 2).measure();
      all.get(1 - round % 2).measure();
    }
    Table.head(
        "Tomcat's start-up",
        "Listening, ms",
        "Ratio",
        "First answer, ms",
        "Ratio",
        "Resident MB",
        "More MB");
    all.forEach(each -> each.printBeside(plain));
  }

  private void requireEveryRuleToCount() throws IOException {
    try (Application shop = Application.webShop(options);
        Client client = new Client(shop)) {
      client.requireOk("/api/things/42");
      client.requireOk("/report");
      // The report writes two rows, and all else happens once.
      shop.requireCounted("admitted", 1, 2);
    }
  }

  private void measure() throws IOException, InterruptedException {
    long start = System.nanoTime();
    try (Application shop = Application.webShop(options);
        Client client = new Client(shop)) {
      listening.add((System.nanoTime() - start) / 1e6);
      client.requireOk("/api/things/42");
      answering.add((System.nanoTime() - start) / 1e6);
      Thread.sleep(SETTLING_MILLIS);
      megabytes.add(shop.residentMegabytes());
    }
  }

  private void printBeside(TomcatStartup plain) {
    Table.row(
        name,
        listening.describe(0),
        listening.over(plain.listening).describe(2),
        answering.describe(0),
        answering.over(plain.answering).describe(2),
        megabytes.describe(0),
        megabytes.minus(plain.megabytes).describe(0));
  }
}
