package dev.ratelimit.attach;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.OnJava;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** An agent that comes and goes under load fails no request and leaves nothing behind. */
@OnJava({8, 17, 25})
class RoundsIT extends PackerSuite {
  private static final String LOADER = "dev.ratelimit.boot.AgentClassLoader";
  private static final String RULES =
      """
      rules {
        orders { http-server { path = "/order" }, key = query.tenant, limit = "%d/s" }
        writes { jdbc { table = orders }, limit = "500/s" }
        supplier { http-client { path = "/supplier" }, concurrency = 2 }
        packing { method = com.acme.warehouse.Packer.pack, concurrency = 2, max-wait = forever }
      }
      """;

  @Test
  void attachReloadAndDetachOverAndOver() throws IOException {
    Insides.require(getClass());
    int rounds = Integer.getInteger("rounds", launch.java().version() == 17 ? 20 : 2);
    Jvm jvm = warehouse(launch).start();
    Insides insides = new Insides(jvm.pid());
    Customers customers = new Customers(jvm.askInt("port"));
    try (customers) {
      round(jvm, customers);
      // The JVM's own class loader never closes an agent's jar.
      List<String> files = filesOf(insides);
      assertThat(files).filteredOn(name -> name.contains("ratelimit.jar")).hasSizeLessThan(3);
      for (int round = 1; round < rounds; round++) {
        round(jvm, customers);
        Eventually.holds(() -> assertThat(filesOf(insides)).hasSizeLessThanOrEqualTo(files.size()));
      }
    }
    assertThat(customers.answers()).containsOnlyKeys("200", "429");
  }

  private void round(Jvm jvm, Customers customers) {
    launch.rules(RULES.formatted(2));
    operator.run("attach", jvm.pid(), file).succeeded();
    customers.await("429");
    reload(jvm, RULES.formatted(5));
    assertThat(loadersIn(jvm)).hasSize(1);

    operator.run("detach", jvm.pid()).succeeded();

    customers.await("200");
    Eventually.holds(() -> assertThat(jvm.ask("threads")).doesNotContain("ratelimit"));
    Eventually.holds(() -> assertThat(loadersIn(jvm)).isEmpty());
  }

  private static List<String> loadersIn(Jvm jvm) {
    return jvm.ask("histogram").lines().filter(line -> line.endsWith(LOADER)).toList();
  }

  /** Sockets come and go with the load. */
  private static List<String> filesOf(Insides insides) throws IOException {
    return insides.openFiles().stream().filter(name -> !name.startsWith("socket:")).toList();
  }
}
