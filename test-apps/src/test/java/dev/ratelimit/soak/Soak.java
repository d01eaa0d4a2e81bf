package dev.ratelimit.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.acme.depot.Depot;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.harness.Operator;
import dev.ratelimit.harness.Suite;
import dev.ratelimit.redis.Server;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.Test;

/**
 * What scripts/soak runs; its name keeps it out of the ordinary build. Each round is a shift of the
 * depot with one fault of Redis and four edits of the rules. Samples are taken between shifts.
 */
@OnJava({8, 17, 21, 25})
class Soak implements Suite {
  private static final int ROUNDS_PER_MINUTE = 3;
  private static final Duration ROUND = Duration.ofMinutes(1).dividedBy(ROUNDS_PER_MINUTE);
  private static final Duration BREAK = Duration.ofSeconds(2);

  /** A long Retry-After to the regular customer has the outbound rule refuse every visit. */
  private static final String EXPECTED_OUTCOMES =
      "visit: 200|regular visit: (200|429)|(regular )?visit: InterruptedIOException"
          + "|(gift|ship|label): done"
          + "|(regular gift|regular ship|quote): (done|RejectedExecutionException)";

  private final Gauge heap = new Gauge("heap kB", 256);
  private final Gauge metaspace = new Gauge("metaspace kB", 256);
  private final Gauge threads = new Gauge("threads", 0);
  private final Gauge descriptors = new Gauge("descriptors", 2);
  private Launch launch;
  private Server redis;
  private Jvm depot;

  private enum Fault {
    KILLED,
    FROZEN,
    RESTARTED
  }

  private record Status(long faults, long failedReloads, Health redis, List<Counts> rules) {}

  private record Health(long outages, long scriptCalls) {}

  private record Counts(
      String name, long delayed, long waiting, long inProgress, long keys, long forgottenKeys) {}

  @Override
  public void application(Launch application) {
    application
        .main(Depot.class)
        .libraries("org.apache.tomcat.embed:tomcat-embed-core:9.0.108", "com.h2database:h2:2.2.224")
        // A full collection then leaves no garbage in place.
        .options("-XX:MarkSweepDeadRatio=0")
        // Java 17 otherwise keeps a rehooked class's old versions until its code cache fills up.
        .options("-XX:+IgnoreUnrecognizedVMOptions", "-XX:SweeperThreshold=0.001")
        .tolerating("Creation of SecureRandom instance");
  }

  @Test
  void nothingGrowsAndTheApplicationSeesOnlyRefusals(Launch application) throws Exception {
    int rounds = Integer.getInteger("minutes") * ROUNDS_PER_MINUTE;
    redis = new Server("redis", getClass());
    launch = application.rules(new DepotRules(redis).usual());
    depot = launch.start();
    System.out.println("The rules and the log are in " + launch.directory());
    print("round", "Redis", heap.name, metaspace.name, threads.name, descriptors.name, "calls");

    List<String> outcomes = List.of();
    for (int round = 1; round <= rounds; round++) {
      Fault fault = Fault.values()[(round - 1) % Fault.values().length];
      outcomes = shift(round, fault);
      assertThat(outcomes).allMatch(line -> line.matches("(" + EXPECTED_OUTCOMES + ")=\\d+"));
      assertAtRest(status());
      sample(round, fault, outcomes);
    }

    List<Gauge> gauges = List.of(heap, metaspace, threads, descriptors);
    outcomes.forEach(System.out::println);
    gauges.forEach(System.out::println);
    assertThat(outcomes).contains("regular gift: done=" + DepotRules.GIFTS);
    assertWasPutToTheTest(status(), rounds);
    assertThat(gauges).allMatch(Gauge::isFlat, "is flat");
  }

  /** Returns the depot's outcomes so far. Two of the edits fall into the outage. */
  private List<String> shift(int round, Fault fault) throws InterruptedException {
    long end = System.nanoTime() + ROUND.minus(BREAK).toNanos();
    DepotRules rules = new DepotRules(redis);
    depot.ask("open");
    edit(rules.changed(), "] reloaded ");

    long returns = timesLogged(" is back after ");
    switch (fault) {
      case KILLED -> redis.kill();
      case FROZEN -> redis.freeze();
      case RESTARTED -> redis.restart();
    }
    edit(rules.enlarged(round), "] reloaded ");
    edit(rules.broken(round), " was not reloaded");
    if (fault == Fault.KILLED) {
      redis.restart();
    } else if (fault == Fault.FROZEN) {
      redis.thaw();
    }
    slowly(() -> assertThat(timesLogged(" is back after ")).isGreaterThan(returns));

    edit(rules.usual(), "] reloaded ");
    TimeUnit.NANOSECONDS.sleep(end - System.nanoTime());
    return depot.ask("close").lines().toList();
  }

  private void edit(String rules, String logged) {
    long before = timesLogged(logged);
    launch.rules(rules);
    slowly(() -> assertThat(timesLogged(logged)).as(logged).isGreaterThan(before));
  }

  private long timesLogged(String text) {
    return depot.stderr().stream().filter(line -> line.contains(text)).count();
  }

  /** Each look reads the whole log, which grows long. */
  private static void slowly(ThrowingRunnable assertion) {
    await()
        .pollInterval(Duration.ofMillis(500))
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(assertion);
  }

  private Status status() {
    return new Operator(launch).status(depot, Status.class);
  }

  private void sample(int round, Fault fault, List<String> outcomes) {
    print(
        round,
        fault.name().toLowerCase(Locale.ROOT),
        heap.add(read("liveHeap") / 1000),
        metaspace.add(read("metaspace") / 1000),
        threads.add(read("threads")),
        descriptors.add(read("descriptors")),
        outcomes.stream().mapToLong(line -> Long.parseLong(line.replaceFirst(".*=", ""))).sum());
  }

  private long read(String gauge) {
    return Long.parseLong(depot.ask(gauge));
  }

  private static void print(Object... cells) {
    System.out.printf(Locale.ROOT, "%5s  %-9s  %8s  %13s  %7s  %11s  %9s%n", cells);
  }

  private static void assertAtRest(Status status) {
    assertThat(status.faults()).as("faults inside the agent").isZero();
    assertThat(status.rules())
        .allMatch(rule -> rule.waiting() + rule.inProgress() == 0, "has every permit back")
        .allMatch(rule -> rule.keys() <= 2 * DepotRules.MAX_KEYS, "keeps to max-keys");
  }

  private static void assertWasPutToTheTest(Status status, int rounds) {
    System.out.println(status.redis());
    status.rules().forEach(System.out::println);
    assertThat(status.failedReloads()).isEqualTo(rounds);
    assertThat(status.redis().outages()).isGreaterThanOrEqualTo(rounds);
    assertThat(status.rules())
        .filteredOn(rule -> rule.forgottenKeys() > DepotRules.MAX_KEYS)
        .map(Counts::name)
        .contains("visits", "gifts", "shipping");
    assertThat(status.rules())
        .filteredOn(rule -> rule.delayed() > 0)
        .map(Counts::name)
        .contains("queries", "shipping", "quotes");
  }
}
