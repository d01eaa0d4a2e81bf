package dev.ratelimit.bench.adaptive;

import com.acme.bench.Backend;
import com.netflix.concurrency.limits.limit.Gradient2Limit;
import com.netflix.concurrency.limits.limit.VegasLimit;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.LongStream;

/**
 * Offers the same random arrivals to a backend behind each limiter, and prints a table in Markdown.
 * Run it under the agent with adaptive.conf. No phase leaves out the time that adapting takes.
 */
public final class Overload {
  private static final int WORKERS = 16;

  /** A later answer is of no use to its caller. */
  private static final Duration DEADLINE = Duration.ofMillis(500);

  private final Random random = new Random(1);
  private final List<Contender> contenders =
      List.of(
          new Contender("`concurrency = adaptive`", Backend::callLimited),
          Contender.netflix("Netflix Vegas", VegasLimit.newDefault()),
          Contender.netflix("Netflix Gradient2", Gradient2Limit.newDefault()),
          new Contender("No limiter", Backend::call));

  private Overload() {}

  public static void main(String[] arguments) {
    new Overload().run();
  }

  private void run() {
    System.out.println("| Phase | Limiter | Useful calls/s | Of capacity | p99 |");
    System.out.println("|---|---|--:|--:|--:|");
    try {
      offer(WORKERS, 0.25, Duration.ofSeconds(2));
      contenders.forEach(Contender::takeDurations);
      measure("Unloaded", WORKERS, 0.25, Duration.ofSeconds(5));
      measure("Three times capacity", WORKERS, 3, Duration.ofSeconds(15));
      measure("Capacity halved", WORKERS / 2, 3, Duration.ofSeconds(15));
      measure("Capacity recovered", WORKERS, 3, Duration.ofSeconds(15));
    } finally {
      contenders.forEach(each -> each.backend.stop());
    }
  }

  private void measure(String phase, int workers, double load, Duration length) {
    offer(workers, load, length);
    double capacity = workers * 1e9 / (double) Backend.MEAN_WORK.toNanos();
    for (Contender each : contenders) {
      long[] durations = each.takeDurations();
      long inTime = LongStream.of(durations).filter(nanos -> nanos <= DEADLINE.toNanos()).count();
      double useful = (double) inTime / (double) length.toSeconds();
      System.out.printf(
          Locale.ROOT,
          "| %s | %s | %,.0f | %.0f%% | %,.0f ms |%n",
          phase,
          each.name,
          useful,
          100 * useful / capacity,
          (double) durations[durations.length * 99 / 100] / 1e6);
    }
  }

  /** Offers a multiple of what all the workers could do, however many of them are at work. */
  private void offer(int workers, double load, Duration length) {
    contenders.forEach(each -> each.backend.setWorkers(workers));
    double meanGap = (double) Backend.MEAN_WORK.toNanos() / (WORKERS * load);
    long start = System.nanoTime();
    for (long due = 0; due < length.toNanos(); due += (long) (meanGap * random.nextExponential())) {
      Backend.sleep(start + due - System.nanoTime());
      contenders.forEach(Contender::offer);
    }
  }
}
