package dev.ratelimit.bench.redis;

import static dev.ratelimit.bench.redis.Contender.COLD_BUCKET;
import static dev.ratelimit.bench.redis.Contender.COLD_BUCKET4J;
import static dev.ratelimit.bench.redis.Contender.COLD_WINDOW;
import static dev.ratelimit.bench.redis.Contender.HOT_BUCKET;
import static dev.ratelimit.bench.redis.Contender.HOT_BUCKET4J;
import static dev.ratelimit.bench.redis.Contender.HOT_WINDOW;
import static dev.ratelimit.bench.redis.Contender.SPENT;
import static dev.ratelimit.bench.redis.Contender.SPENT_BUCKET4J;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import redis.clients.jedis.Jedis;

/**
 * Runs the agent and Bucket4j in turn on one Redis, and prints a table in Markdown. They take turns
 * several times, and each row is its limiter's median round, so that a slow spell favours neither.
 */
public final class Comparison {
  private static final long WARM_UP_MILLIS = 1_500;
  private static final long MEASURED_MILLIS = 3_000;
  private static final int ROUNDS = 3;

  private static final List<Contender> COLD = List.of(COLD_BUCKET, COLD_WINDOW, COLD_BUCKET4J);
  private static final List<Load> LOADS =
      List.of(
          new Load("100,000 keys, 32 threads", 1, 32, 100_000, COLD),
          new Load("100,000 keys, 1 thread", 1, 1, 100_000, COLD),
          new Load(
              "One key at 1,000,000/s, 2 JVMs",
              2,
              1,
              1,
              List.of(HOT_BUCKET, HOT_WINDOW, HOT_BUCKET4J)),
          new Load("One refused key, 2 JVMs", 2, 1, 1, List.of(SPENT, SPENT_BUCKET4J)));

  /** The last contender is the peer. */
  private record Load(String name, int jvms, int threads, int keys, List<Contender> contenders) {}

  /** Counts are per second, and processor times per decision. */
  private record Round(
      double decided, double admitted, double scripts, double redisMicros, double jvmMicros) {}

  private final Jedis redis;
  private final List<Process> callers;

  private Comparison(Jedis redis, List<Process> callers) {
    this.redis = redis;
    this.callers = callers;
  }

  /** Arguments choose loads by a part of their name. The port is where redis.conf reads it. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    String port = System.getenv("BENCH_REDIS_PORT");
    List<Process> callers = List.of(caller(port), caller(port));
    try (Jedis redis = new Jedis("127.0.0.1", Integer.parseInt(port))) {
      new Comparison(redis, callers).run(String.join(" ", arguments));
    } finally {
      callers.forEach(Process::destroy);
    }
  }

  private static Process caller(String port) throws IOException {
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-javaagent:agent/target/ratelimit.jar=benchmarks/redis.conf",
            "-Xms512m",
            "-XX:+UseParallelGC",
            "-cp",
            System.getProperty("java.class.path"),
            Caller.class.getName(),
            port)
        .redirectError(ProcessBuilder.Redirect.INHERIT)
        .start();
  }

  private void run(String chosen) throws IOException, InterruptedException {
    System.out.println(
        "| Load | Limiter | Decisions/s | Ratio | Admitted/s | Scripts/s | Redis, us | JVM, us |");
    System.out.println("|---|---|--:|--:|--:|--:|--:|--:|");
    for (Load load : LOADS) {
      if (load.name().contains(chosen)) {
        compare(load);
      }
    }
  }

  private void compare(Load load) throws IOException, InterruptedException {
    Map<Contender, List<Round>> rounds = new EnumMap<>(Contender.class);
    // The round before the first pays for compiling.
    for (int number = 0; number <= ROUNDS; number++) {
      for (Contender each : load.contenders()) {
        Round round = measure(load, each);
        if (number > 0) {
          rounds.computeIfAbsent(each, unused -> new ArrayList<>()).add(round);
        }
      }
    }
    List<Round> medians = rounds.values().stream().map(Comparison::median).toList();
    for (int i = 0; i < medians.size(); i++) {
      Round round = medians.get(i);
      System.out.printf(
          Locale.ROOT,
          "| %s | %s | %,.0f | %,.2f | %,.0f | %,.0f | %.2f | %.2f |%n",
          i == 0 ? load.name() : "",
          load.contenders().get(i).label,
          round.decided(),
          round.decided() / medians.get(medians.size() - 1).decided(),
          round.admitted(),
          round.scripts(),
          round.redisMicros(),
          round.jvmMicros());
    }
  }

  private static Round median(List<Round> rounds) {
    return rounds.stream().sorted(Comparator.comparing(Round::decided)).toList().get(ROUNDS / 2);
  }

  private Round measure(Load load, Contender contender) throws IOException, InterruptedException {
    redis.flushAll();
    long from = System.currentTimeMillis() + WARM_UP_MILLIS;
    for (Process caller : callers.subList(0, load.jvms())) {
      BufferedWriter orders = caller.outputWriter(UTF_8);
      orders.write(
          contender
              + " "
              + load.threads()
              + " "
              + load.keys()
              + " "
              + from
              + " "
              + (from + MEASURED_MILLIS));
      orders.newLine();
      orders.flush();
    }
    Thread.sleep(WARM_UP_MILLIS);
    String before = redis.info("all");
    double callersBefore = callersMicros();
    double decided = 0;
    double admitted = 0;
    for (Process caller : callers.subList(0, load.jvms())) {
      String[] counts = caller.inputReader(UTF_8).readLine().split(" ", -1);
      decided += Double.parseDouble(counts[0]);
      admitted += Double.parseDouble(counts[1]);
    }
    String after = redis.info("all");
    String cpu = "used_cpu_(?:sys|user):";
    String scripts = "cmdstat_(?:eval|evalsha):calls=";
    double seconds = MEASURED_MILLIS / 1e3;
    return new Round(
        decided / seconds,
        admitted / seconds,
        (sum(after, scripts) - sum(before, scripts)) / seconds,
        (sum(after, cpu) - sum(before, cpu)) * 1e6 / decided,
        (callersMicros() - callersBefore) / decided);
  }

  private double callersMicros() {
    return callers.stream()
        .mapToDouble(caller -> caller.info().totalCpuDuration().orElseThrow().toNanos() / 1e3)
        .sum();
  }

  private static double sum(String info, String names) {
    return Pattern.compile(names + "([\\d.]+)")
        .matcher(info)
        .results()
        .mapToDouble(found -> Double.parseDouble(found.group(1)))
        .sum();
  }
}
