package dev.ratelimit.demo;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;

/** Keeps the shop busy, in waves that rise past its limits, for the dashboard to show. */
public final class Serve {
  private static final String AGENT = "-javaagent:agent/target/ratelimit.jar=demo/serve.conf";

  private interface Visit {
    void make() throws IOException, InterruptedException;
  }

  private Serve() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    ShopProcess shop = new ShopProcess(List.of(AGENT), new PartnerApi().address());
    System.err.println("Open the dashboard above, and edit demo/rules.conf. Ctrl-C ends the demo.");

    var visitors = new ExecutorCompletionService<Void>(Executors.newCachedThreadPool());
    visitors.submit(every(50, () -> shop.post("/login?password=x", "X-Forwarded-For", guesser())));
    visitors.submit(every(100, () -> shop.post("/import?rows=" + (int) (4 + 200 * wave(31)))));
    visitors.submit(every(250, () -> shop.post("/restock?items=" + (int) (1 + 12 * wave(19)))));
    try {
      visitors.take().get();
    } catch (ExecutionException e) {
      System.err.println("The demo has ended: " + e.getCause());
    }
    System.exit(1);
  }

  private static Callable<Void> every(long pauseMillis, Visit visit) {
    return () -> {
      while (true) {
        visit.make();
        Thread.sleep(pauseMillis);
      }
    };
  }

  /** Returns an address: a few of them guess all the time, and many now and then. */
  private static String guesser() {
    return "203.0.113." + (int) (1 + 200 * Math.pow(ThreadLocalRandom.current().nextDouble(), 5));
  }

  /** Returns from 0 to 1 and back, once in that many seconds. */
  private static double wave(int seconds) {
    return Math.pow(Math.sin(System.nanoTime() / 1e9 / seconds * Math.PI), 4);
  }
}
