package dev.ratelimit.bench.whole;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Compares Tomcat under three rules with Tomcat without the agent, on a servlet that is idle. */
public final class TomcatThroughput {
  /** Two JVMs compile the same code to different speeds, so one pair would not do. */
  private static final int PAIRS = Integer.getInteger("pairs", 12);

  private static final int WARM_UPS = 15;
  private static final int ROUNDS = 16;
  private static final int CONNECTIONS = 16;
  private static final String HEAP = "-Xms512m";
  private static final Pattern RESULT =
      Pattern.compile("(\\d+) requests in .*Requests/sec: +([\\d.]+)", Pattern.DOTALL);

  private TomcatThroughput() {}

  /** The arguments are the command that runs wrk. */
  public static void main(String[] arguments) throws IOException {
    Duel duel = new Duel();
    for (int pair = 0; pair < PAIRS; pair++) {
      try (Application plain = Application.webShop(List.of(HEAP));
          Application limited =
              Application.webShop(List.of(HEAP, Application.agentWith("tomcat.conf")))) {
        Wrk counted = new Wrk(arguments, limited);
        duel.run(WARM_UPS, ROUNDS, new Wrk(arguments, plain), counted);
        long unanswered = (long) (WARM_UPS + ROUNDS) * CONNECTIONS;
        limited.requireCounted("admitted", counted.answered, counted.answered + unanswered);
      }
    }
    duel.print("Tomcat under wrk", "Requests/s", "three rules");
  }

  private static final class Wrk implements Duel.Side {
    private final List<String> command;
    private long answered;

    Wrk(String[] program, Application server) {
      command = new ArrayList<>(List.of(program));
      command.addAll(List.of("-t1", "-c" + CONNECTIONS, "-d1s", "-H", "X-Api-Key: 7f3a9c1e5b2d"));
      command.add("http://127.0.0.1:" + server.port() + "/api/things/42");
    }

    @Override
    public double round() throws IOException {
      String report = Application.output(command);
      Matcher result = RESULT.matcher(report);
      if (!result.find() || report.contains("Non-2xx") || report.contains("Socket errors")) {
        throw new IOException("not all requests succeeded: " + report);
      }
      answered += Long.parseLong(result.group(1));
      return Double.parseDouble(result.group(2));
    }
  }
}
