package dev.ratelimit.attach;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.warehouse.Packer;
import com.acme.warehouse.Warehouse;
import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.Operator;
import dev.ratelimit.harness.Suite;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;

/** Tests that start an application without the agent, and then operate on it. */
abstract class PackerSuite implements Suite {
  static final String PACKED = "packed";
  static final String REFUSED = "threw java.util.concurrent.RejectedExecutionException";
  static final List<String> ALL_PASSED = List.of("200", "200", "1");

  Launch launch;
  Operator operator;
  Path file;

  @Override
  public void application(Launch application) {
    application.main(Packer.class).withoutAgent();
    if (application.java().version() >= 21) {
      application.options("-XX:+EnableDynamicAgentLoading");
    }
  }

  @BeforeEach
  void sitDown(Launch application) {
    launch = application.rules(packing("limit = 2/h"));
    operator = new Operator(launch);
    file = launch.directory().resolve("rules.conf");
  }

  static String packing(String settings) {
    return "rules.packing { method = com.acme.warehouse.Packer.pack, key = arg0, %s }\n"
        .formatted(settings);
  }

  static Launch warehouse(Launch application) {
    return application
        .main(Warehouse.class)
        .libraries(
            "org.apache.tomcat.embed:tomcat-embed-core:9.0.108",
            "com.zaxxer:HikariCP:4.0.3",
            "com.h2database:h2:2.2.224")
        .tolerating("Creation of SecureRandom instance");
  }

  /** The outcomes of the warehouse's inbound request, outbound request and statement. */
  static List<String> oneOfEachKind(Jvm jvm) {
    return List.of(
        jvm.attempt("fetch", "/door"), jvm.attempt("fetch", "/partner"), jvm.attempt("restock"));
  }

  static long packedOutOfFive(Jvm jvm, String tenant) {
    return Stream.generate(() -> jvm.attempt("pack", tenant))
        .limit(5)
        .filter(PACKED::equals)
        .count();
  }

  /** Attaches, and holds the JVM to the two parcels that {@link #file} allows at first. */
  void assertAttaches(Operator who, Jvm jvm, Object pid, Object rules) {
    assertThat(who.run("attach", pid, rules).succeeded()).contains("packing", "now follows");
    assertThat(packedOutOfFive(jvm, UUID.randomUUID().toString())).isEqualTo(2);
  }

  /** Holds that the JVM runs on, has printed no threads, and has never had an agent. */
  static void assertUntouched(Jvm jvm) {
    assertThat(packedOutOfFive(jvm, "anyone")).isEqualTo(5);
    assertThat(jvm.ask("threads")).doesNotContain("ratelimit");
    assertThat(jvm.stdout()).isEmpty();
    assertThat(jvm.stderr()).allMatch(line -> line.startsWith("Picked up"));
  }

  /** Saves the rules file, and waits until the log has said one more time what became of it. */
  void edit(Jvm jvm, String rules, String logged) {
    long before = timesLogged(jvm, logged);
    launch.rules(rules);
    Eventually.holds(() -> assertThat(timesLogged(jvm, logged)).isGreaterThan(before));
  }

  void reload(Jvm jvm, String rules) {
    edit(jvm, rules, "] reloaded ");
  }

  private static long timesLogged(Jvm jvm, String text) {
    return jvm.stderr().stream().filter(line -> line.contains(text)).count();
  }
}
