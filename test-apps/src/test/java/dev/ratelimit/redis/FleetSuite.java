package dev.ratelimit.redis;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.acme.fleet.Worker;
import com.google.gson.JsonObject;
import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.Operator;
import dev.ratelimit.harness.Suite;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Starts servers, and JVMs that share limits through them. */
abstract class FleetSuite implements Suite {
  /** A timeout that even a loaded machine keeps, for tests that want no outage. */
  static final String PATIENT = ", timeout = 30s";

  Launch launch;
  private final List<Server> servers = new ArrayList<>();

  @Override
  public void application(Launch worker) {
    worker.main(Worker.class);
  }

  @BeforeEach
  final void keep(Launch worker) {
    launch = worker;
  }

  @AfterEach
  final void stopServers() {
    servers.forEach(Server::kill);
  }

  String product() {
    return "redis";
  }

  Server server(String... settings) {
    Server server = new Server(product(), getClass(), settings);
    servers.add(server);
    return server;
  }

  /**
   * Writes the rules file.
   *
   * @param rules each {@code JOB: SETTINGS}, for a rule of that name, per customer, on the jobs
   *     whose names contain it. It is shared unless it names its store.
   */
  void write(String redis, String... rules) {
    String template =
        "%s { method = com.acme.fleet.Worker.work, when.arg0 = \"*%<s*\", key = arg1, %s }";
    launch.rules(
        Stream.of(rules)
            .map(rule -> rule.contains("store =") ? rule : rule + ", store = redis")
            .map(rule -> template.formatted((Object[]) rule.split(":", 2)))
            .collect(joining("\n", "redis { namespace = shop, " + redis + " }\nrules {\n", "\n}")));
  }

  static String redis(Server server) {
    return "redis { namespace = shop, url = " + server.url() + PATIENT + " }";
  }

  /** Starts JVMs, and waits until they are connected. */
  List<Jvm> fleet(int size) {
    List<Jvm> fleet = Stream.generate(launch::spawn).limit(size).toList();
    fleet.forEach(jvm -> jvm.awaitStderr("Redis at", "is connected"));
    return fleet;
  }

  static int passing(Jvm jvm, int tries, String job) {
    return jvm.askInt("tryHere", tries, job, "ann");
  }

  /** Has every JVM try at once, on two threads each. */
  static int passing(List<Jvm> fleet, int tries, String job) {
    return sum(fleet.stream().map(jvm -> jvm.begin("tryOn", 2, tries, job, "ann")).toList());
  }

  static int sum(List<CompletableFuture<String>> counts) {
    return counts.stream().mapToInt(count -> Integer.parseInt(count.join())).sum();
  }

  /** Runs one of the jar's commands, which must succeed. */
  String output(Object... words) {
    return new Operator(launch).run(words).succeeded();
  }

  JsonObject health(Jvm jvm) {
    return new Operator(launch).status(jvm, JsonObject.class).getAsJsonObject("redis");
  }

  void awaitCounted(List<Jvm> fleet) {
    for (Jvm jvm : fleet) {
      Eventually.holds(
          () -> assertThat(health(jvm).get("instances").getAsInt()).isEqualTo(fleet.size()));
    }
  }

  static void assertNoOutage(List<Jvm> fleet) {
    fleet.forEach(jvm -> assertThat(jvm.stderr()).noneMatch(line -> line.contains("unavailable")));
  }
}
