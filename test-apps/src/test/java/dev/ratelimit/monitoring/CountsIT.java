package dev.ratelimit.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.tools.attach.VirtualMachine;
import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.harness.Operator;
import dev.ratelimit.harness.Prerequisites;
import dev.ratelimit.harness.Rules;
import dev.ratelimit.harness.Suite;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;
import org.junit.jupiter.api.Test;

/** Every view of the agent tells what the clients of a busy Tomcat with a pool have seen. */
@OnJava({8, 17, 25})
class CountsIT implements Suite {
  private static final int REQUESTS = 900;

  private record Counts(String name, long admitted, long delayed, long rejected) {}

  private record Status(List<Counts> rules) {}

  @Override
  public void application(Launch launch) {
    Web.ledger(launch).options("-Djava.rmi.server.hostname=127.0.0.1");
  }

  @Override
  public String settings() {
    return Web.ANY_PORT;
  }

  @Test
  @Rules(
      """
      web { http-server.path = /entries, key = query.tenant, limit = "200/h" }
      writes { jdbc { statement = write, table = entries }, limit = ["100/s", "500/h"], max-wait = 1min }
      """)
  void statusMetricsAndJmxEqualWhatTheClientsSaw(Jvm jvm, Launch command) throws Exception {
    List<Integer> statuses = sendLoad(jvm);
    int served = Collections.frequency(statuses, 200);
    int notWritten = Collections.frequency(statuses, 503);
    int turnedAway = Collections.frequency(statuses, 429);
    assertThat(List.of(served, notWritten, turnedAway)).containsExactly(500, 100, 300);

    List<Counts> status = fromStatus(jvm, command);
    long delayed = status.get(1).delayed();
    assertThat(status)
        .containsExactly(
            new Counts("web", served + notWritten, 0, turnedAway),
            new Counts("writes", served, delayed, notWritten));
    String metrics = Web.get(Web.dashboardOf(jvm) + "metrics").body();
    try (JMXConnector connector = connectAsJconsoleDoes(jvm)) {
      MBeanServerConnection server = connector.getMBeanServerConnection();
      for (Counts rule : status) {
        assertThat(fromMetrics(metrics, rule.name())).isEqualTo(rule);
        assertThat(fromJmx(server, rule.name())).isEqualTo(rule);
      }
    }
  }

  @Test
  @Rules("\"a \\\"b\\\" \\\\ ü\" { http-server.path = /odd, concurrency = 1 }")
  void promtoolFindsNoFaultInTheMetrics(Jvm jvm) throws Exception {
    Path promtool = Prerequisites.CACHE.resolve("promtool/bin/promtool");
    Prerequisites.require(Files.isExecutable(promtool), "promtool", CountsIT.class);
    String metrics = Web.get(Web.dashboardOf(jvm) + "metrics").body();
    assertThat(metrics).contains("rule=\"a \\\"b\\\" \\\\ ü\"");

    Process check = new ProcessBuilder(promtool.toString(), "check", "metrics").start();
    try (OutputStream input = check.getOutputStream()) {
      input.write(metrics.getBytes(UTF_8));
    }
    assertThat(check.getErrorStream()).isEmpty();
    assertThat(check.waitFor()).isZero();
  }

  /** Returns the status of each response. Now and then a client scrapes the metrics first. */
  private static List<Integer> sendLoad(Jvm jvm) throws Exception {
    String entries = "http://127.0.0.1:" + jvm.ask("port") + "/entries?tenant=";
    String metrics = Web.dashboardOf(jvm) + "metrics";
    List<Callable<Integer>> requests = new ArrayList<>();
    for (int i = 0; i < REQUESTS; i++) {
      int number = i;
      requests.add(
          () -> {
            if (number % 50 == 0) {
              assertThat(Web.get(metrics).statusCode()).isEqualTo(200);
            }
            return Web.get(entries + number % 3).statusCode();
          });
    }
    ExecutorService clients = Executors.newFixedThreadPool(8);
    try {
      List<Integer> statuses = new ArrayList<>();
      for (Future<Integer> response : clients.invokeAll(requests)) {
        statuses.add(response.get());
      }
      return statuses;
    } finally {
      clients.shutdownNow();
    }
  }

  private static List<Counts> fromStatus(Jvm jvm, Launch command) {
    return new Operator(command)
        .status(jvm, Status.class).rules().stream()
            .filter(rule -> rule.name().matches("web|writes"))
            .toList();
  }

  private static Counts fromMetrics(String metrics, String rule) {
    String labels = "{dry_run=\"false\",%srule=\"" + rule + "\"} ";
    return new Counts(
        rule,
        sample(metrics, "calls_total" + labels.formatted("outcome=\"admitted\",")),
        sample(metrics, "wait_seconds_count" + labels.formatted("")),
        sample(metrics, "calls_total" + labels.formatted("outcome=\"rejected\",")));
  }

  private static long sample(String metrics, String series) {
    String line =
        metrics
            .lines()
            .filter(each -> each.startsWith("ratelimit_" + series))
            .findAny()
            .orElseThrow();
    return (long) Double.parseDouble(line.replaceAll(".* ", ""));
  }

  @SuppressWarnings("BanJNDI") // The address comes from a JVM that this test has started.
  private static JMXConnector connectAsJconsoleDoes(Jvm jvm) throws Exception {
    VirtualMachine machine = VirtualMachine.attach(String.valueOf(jvm.pid()));
    try {
      return JMXConnectorFactory.connect(new JMXServiceURL(machine.startLocalManagementAgent()));
    } finally {
      machine.detach();
    }
  }

  private static Counts fromJmx(MBeanServerConnection server, String rule) throws Exception {
    ObjectName bean = new ObjectName("dev.ratelimit:type=Rule,name=" + rule);
    Eventually.holds(() -> assertThat(server.isRegistered(bean)).isTrue());
    assertThat(server.getMBeanInfo(bean).getAttributes())
        .allMatch(a -> a.getType().startsWith("java.lang."));
    return new Counts(
        rule,
        (Long) server.getAttribute(bean, "Admitted"),
        (Long) server.getAttribute(bean, "Delayed"),
        (Long) server.getAttribute(bean, "Rejected"));
  }
}
