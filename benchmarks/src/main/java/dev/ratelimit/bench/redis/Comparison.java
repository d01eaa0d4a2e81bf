package dev.ratelimit.bench.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import redis.clients.jedis.Jedis;

/** Runs the agent and Bucket4j in turn on one Redis, and prints a table in Markdown. */
public final class Comparison {
  private static final long WARM_UP_MILLIS = 3_000;
  private static final long MEASURED_MILLIS = 5_000;
  private static final int COLD_KEYS = 100_000;

  private final Jedis redis;
  private final List<Process> callers;

  private Comparison(Jedis redis, List<Process> callers) {
    this.redis = redis;
    this.callers = callers;
  }

  /** The server's port is in the variable that redis.conf reads. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    String port = System.getenv("BENCH_REDIS_PORT");
    List<Process> callers = List.of(caller(port), caller(port));
    try (Jedis redis = new Jedis("127.0.0.1", Integer.parseInt(port))) {
      new Comparison(redis, callers).run();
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

  private void run() throws IOException, InterruptedException {
    System.out.println(
        "| Load | Limiter | Decisions/s | Admitted/s | Scripts/s | Redis CPU (us) | JVM CPU (us) |");
    System.out.println("|---|---|--:|--:|--:|--:|--:|");
    // The first load would otherwise pay for compiling, and for filling the agent's table of keys.
    for (Contender each :
        List.of(Contender.COLD_BUCKET, Contender.COLD_WINDOW, Contender.COLD_BUCKET4J)) {
      order(callers.get(0), each, 32, COLD_KEYS, System.currentTimeMillis());
      callers.get(0).inputReader(UTF_8).readLine();
    }
    for (Contender each :
        List.of(Contender.COLD_BUCKET, Contender.COLD_WINDOW, Contender.COLD_BUCKET4J)) {
      measure("100,000 keys, 32 threads", each, 1, 32, COLD_KEYS);
    }
    for (Contender each : List.of(Contender.COLD_BUCKET, Contender.COLD_BUCKET4J)) {
      measure("100,000 keys, 1 thread", each, 1, 1, COLD_KEYS);
    }
    for (Contender each :
        List.of(Contender.HOT_BUCKET, Contender.HOT_WINDOW, Contender.HOT_BUCKET4J)) {
      measure("One key at 1,000,000/s, 2 JVMs", each, 2, 1, 1);
    }
    for (Contender each : List.of(Contender.SPENT, Contender.SPENT_BUCKET4J)) {
      measure("One refused key, 2 JVMs", each, 2, 1, 1);
    }
  }

  private void measure(String load, Contender contender, int jvms, int threads, int keys)
      throws IOException, InterruptedException {
    redis.flushAll();
    long from = System.currentTimeMillis() + WARM_UP_MILLIS;
    for (Process caller : callers.subList(0, jvms)) {
      order(caller, contender, threads, keys, from);
    }
    Thread.sleep(WARM_UP_MILLIS);
    String before = redis.info("all");
    double callersBefore = callersMicros();
    double decided = 0;
    double admitted = 0;
    for (Process caller : callers.subList(0, jvms)) {
      String[] counts = caller.inputReader(UTF_8).readLine().split(" ", -1);
      decided += Double.parseDouble(counts[0]);
      admitted += Double.parseDouble(counts[1]);
    }
    String after = redis.info("all");
    String cpu = "used_cpu_(?:sys|user):";
    String scripts = "cmdstat_(?:eval|evalsha):calls=";
    double seconds = MEASURED_MILLIS / 1e3;
    System.out.printf(
        Locale.ROOT,
        "| %s | %s | %,.0f | %,.0f | %,.0f | %.2f | %.2f |%n",
        load,
        contender.label,
        decided / seconds,
        admitted / seconds,
        (sum(after, scripts) - sum(before, scripts)) / seconds,
        (sum(after, cpu) - sum(before, cpu)) * 1e6 / decided,
        (callersMicros() - callersBefore) / decided);
  }

  private static void order(Process caller, Contender contender, int threads, int keys, long from)
      throws IOException {
    BufferedWriter orders = caller.outputWriter(UTF_8);
    orders.write(
        contender + " " + threads + " " + keys + " " + from + " " + (from + MEASURED_MILLIS));
    orders.newLine();
    orders.flush();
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
