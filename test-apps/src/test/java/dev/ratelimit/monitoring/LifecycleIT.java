package dev.ratelimit.monitoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.acme.plain.Greeter;
import com.acme.plain.OwnJmx;
import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.harness.Operator;
import dev.ratelimit.harness.Suite;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** The port and the MBeans come and go as asked, and the host notices nothing else of them. */
@OnJava({8, 17, 25})
class LifecycleIT implements Suite {
  private static final String RULE = "rules.first { http-server {}, limit = 1/s }\n";
  private static final String BEANS = "dev.ratelimit:*";

  @Override
  public void application(Launch launch) {
    launch.main(OwnJmx.class);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void noPortIsOpenAndNoLibraryLoadedUnlessTheFileAsks(Launch launch) throws Exception {
    Jvm jvm = launch.rules(RULE).options("-verbose:class").start();
    assertThat(listeningSockets(jvm)).isZero();
    assertThat(jvm.stdout()).noneMatch(line -> line.matches(".*(io.prometheus|admin.Listener).*"));

    launch.rules(Web.ANY_PORT + RULE);
    assertThat(Web.get(Web.dashboardOf(jvm) + "metrics").body()).contains("rule=\"first\"");
    assertThat(listeningSockets(jvm)).isOne();

    launch.rules(RULE);
    jvm.awaitStderr("no longer listening");
    assertThat(listeningSockets(jvm)).isZero();
  }

  @Test
  void aHostSetsUpJmxAndLoggingLateAndGetsAllBackAtDetach(Launch launch) throws Exception {
    Jvm jvm;
    String listen;
    try (ServerSocket busy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      listen = "admin.listen = \"127.0.0.1:" + busy.getLocalPort() + "\"\n";
      jvm = launch.rules(listen + RULE).start();
      jvm.awaitStderr("cannot listen on 127.0.0.1:" + busy.getLocalPort());
    }
    // The chore that has now opened the port also looks for the MBean server.
    String dashboard = Web.dashboardOf(jvm);
    assertEveryPathIsServed(dashboard);
    assertThat(jvm.ask("setUp")).isEqualTo("true");
    awaitBeans(jvm, "type=Agent type=Rule,name=first");

    launch.rules(listen + RULE.replace("first", "\"a,b=*\""));
    awaitBeans(jvm, "type=Agent type=Rule,name=\"a,b=\\*\"");
    assertThat(jvm.ask("attribute", "dev.ratelimit:type=Agent", "Faults")).isEqualTo("0");
    jvm.ask("watchLoaderOf", "dev.ratelimit:type=Agent");
    assertThat(jvm.ask("loaderIsCollected")).isEqualTo("false");

    new Operator(launch).run("detach", jvm.pid()).succeeded();
    assertThat(jvm.ask("beans", BEANS)).isEmpty();
    assertThatIOException().isThrownBy(() -> Web.get(dashboard));
    Eventually.holds(() -> assertThat(jvm.ask("loaderIsCollected")).isEqualTo("true"));
  }

  @Test
  void thePortNeedsOnlyJavaBaseIsSeenByNoRuleAndLetsTheJvmExit(Launch launch) throws Exception {
    if (launch.java().version() > 8) {
      launch.options("--limit-modules", "java.base,java.instrument");
    }
    String onAccept =
        "rules.sockets { method = sun.nio.ch.ServerSocketChannelImpl.accept, limit = 0/s }";
    Jvm jvm = launch.main(Greeter.class).rules(Web.ANY_PORT + onAccept).start();
    assertEveryPathIsServed(Web.dashboardOf(jvm));
    assertThat(Web.get(Web.dashboardOf(jvm) + "status.json").body())
        .contains("ServerSocketChannelImpl.accept\"", "\"rejected\":0");
    assertThat(jvm.awaitExit()).isZero();
  }

  private static void assertEveryPathIsServed(String dashboard) throws Exception {
    for (String path : List.of("", "metrics", "status.json")) {
      assertThat(Web.get(dashboard + path).statusCode()).as(path).isEqualTo(200);
    }
  }

  private static void awaitBeans(Jvm jvm, String names) {
    Eventually.holds(() -> assertThat(jvm.ask("beans", BEANS)).isEqualTo(names));
  }

  private static long listeningSockets(Jvm jvm) throws IOException {
    Path process = Path.of("/proc", String.valueOf(jvm.pid()));
    List<String> open = new ArrayList<>();
    try (Stream<Path> descriptors = Files.list(process.resolve("fd"))) {
      for (Path descriptor : descriptors.toList()) {
        try {
          open.add(Files.readSymbolicLink(descriptor).toString());
        } catch (NoSuchFileException closedMeanwhile) {
          // It is not listening, then.
        }
      }
    }
    List<String> sockets = new ArrayList<>(Files.readAllLines(process.resolve("net/tcp")));
    if (Files.exists(process.resolve("net/tcp6"))) {
      sockets.addAll(Files.readAllLines(process.resolve("net/tcp6")));
    }
    String listening = "0A";
    return sockets.stream()
        .map(line -> line.trim().split(" +", -1))
        .filter(row -> row[3].equals(listening) && open.contains("socket:[" + row[9] + "]"))
        .count();
  }
}
