package dev.ratelimit.httpserver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.data.Percentage.withPercentage;

import com.acme.shop.Jetty9Shop;
import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.harness.Ports;
import dev.ratelimit.harness.Prerequisites;
import dev.ratelimit.harness.Simulation;
import dev.ratelimit.harness.Suite;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** What {@code simulate} makes of the logs that real servers write. */
@OnJava(17)
class AccessLogsIT implements Suite {
  private static final String AGENT = "a \"b\" c";
  private static final String BY_AGENT =
      "rules.r { http-server.path = \"/shop/a b\", key = [client-ip, query.q, header.User-Agent], limit = 2/h }";

  @Override
  public void application(Launch launch) {
    launch.rules(BY_AGENT);
  }

  @Test
  void aReplayOfTomcatsLogAgreesWithWhatTheAgentDidLive(Launch launch) {
    String pattern = "%h [%{begin:dd/MMM/yyyy:HH:mm:ss.SSS Z}t] \"%r\" %s \"%{X-Api-Key}i\"";
    Tomcats.version9(launch);
    launch
        .options("-Dshop.log=" + pattern)
        .rules(
            "rules.r { http-server.path = /shop/api, key = header.X-Api-Key, limit = 10/s, burst = 50 }");
    Visitor visitor = Visitor.of(launch.start());
    // Tomcat takes the time before it loads its classes, and the agent after.
    visitor.request("GET", "/shop/warm").statuses(50);

    int sent = 0;
    int admitted = 0;
    long end = System.nanoTime() + 5_000_000_000L;
    for (; System.nanoTime() < end || sent - admitted < 1_000; sent++) {
      Request request = visitor.request("GET", "/shop/api").header("X-Api-Key", "key" + sent % 4);
      admitted += request.send().status() == 200 ? 1 : 0;
    }
    String json = Simulation.of(launch, logOf(launch, sent + 50), "--format", pattern, "--json");

    System.out.printf(
        "Live %d admitted of %d; replayed %d%n", admitted, sent, figure(json, "admitted"));
    assertThat(admitted).as("admitted, refills included").isGreaterThan(300);
    assertThat(figure(json, "admitted")).isCloseTo(admitted, withPercentage(1));
    assertThat(figure(json, "rejected")).isCloseTo(sent - admitted, withPercentage(1));
  }

  @Test
  void tomcatsCombinedLog(Launch launch) {
    Tomcats.version9(launch);
    isUnderstood(
        launch, launch.withoutAgent().options("-Dshop.log=combined").start().askInt("port"));
  }

  @Test
  void jettysDefaultLog(Launch launch) {
    launch.main(Jetty9Shop.class).libraries("org.eclipse.jetty:jetty-servlet:9.4.58.v20250814");
    isUnderstood(
        launch, launch.withoutAgent().options("-Dshop.log=default").start().askInt("port"));
  }

  @Test
  void nginxsDefaultLog(Launch launch) throws Exception {
    String settings =
        """
        daemon off; master_process off; pid pid; events {}
        http {
          access_log access.log;
          client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
          server { listen 127.0.0.1:PORT; return 204; }
        }
        """;
    serve(
        launch,
        "nginx",
        "nginx",
        settings,
        "-p",
        launch.directory().toString(),
        "-e",
        "stderr",
        "-c",
        "server.conf");
  }

  @Test
  void apachesCombinedLog(Launch launch) throws Exception {
    String settings =
        """
        LoadModule mpm_prefork_module ${SERVER_HOME}/usr/lib/apache2/modules/mod_mpm_prefork.so
        LoadModule authz_core_module ${SERVER_HOME}/usr/lib/apache2/modules/mod_authz_core.so
        ServerName 127.0.0.1
        Listen 127.0.0.1:PORT
        KeepAlive Off
        DefaultRuntimeDir .
        PidFile pid
        DocumentRoot .
        ErrorLog error.log
        CustomLog access.log "%h %l %u %t \\"%r\\" %>s %O \\"%{Referer}i\\" \\"%{User-Agent}i\\""
        """;
    serve(
        launch,
        "apache",
        "apache2",
        settings,
        "-X",
        "-d",
        launch.directory().toString(),
        "-f",
        "server.conf");
  }

  private static void serve(
      Launch launch, String name, String program, String settings, String... arguments)
      throws Exception {
    Path home = Prerequisites.CACHE.resolve(name);
    Path binary = home.resolve("usr/sbin/" + program);
    Prerequisites.require(Files.isExecutable(binary), name, AccessLogsIT.class);
    int port = Ports.free();
    launch.file("server.conf", settings.replace("PORT", String.valueOf(port)));
    ProcessBuilder builder = new ProcessBuilder(arguments).directory(launch.directory().toFile());
    builder.command().add(0, binary.toString());
    builder.environment().put("SERVER_HOME", home.toString());
    builder
        .environment()
        .put(
            "LD_LIBRARY_PATH",
            "%s/usr/lib/x86_64-linux-gnu:%<s/usr/lib/aarch64-linux-gnu".formatted(home));
    Process server =
        builder
            .redirectErrorStream(true)
            .redirectOutput(launch.directory().resolve("server.out").toFile())
            .start();
    try {
      Eventually.holds(() -> assertThat(listens(port)).as(name + " listens").isTrue());
      isUnderstood(launch, port);
    } finally {
      server.destroyForcibly().waitFor();
    }
  }

  private static void isUnderstood(Launch launch, int port) {
    Visitor visitor = new Visitor(port, "reader");
    for (String query : "1 1 1 1 2".split(" ", -1)) {
      visitor.request("GET", "/shop/a%20b?q=" + query).header("User-Agent", AGENT).send();
    }
    assertThat(Simulation.of(launch, logOf(launch, 5)))
        .startsWith("5 requests")
        .contains(
            "client-ip=127.0.0.1, query.q=1, header.User-Agent=" + AGENT + ": 2 refused of 4");
  }

  private static Path logOf(Launch launch, int requests) {
    Path log = launch.directory().resolve("access.log");
    Eventually.holds(
        () ->
            assertThat(Files.readAllLines(log))
                .filteredOn(line -> line.contains("GET"))
                .hasSize(requests));
    return log;
  }

  private static int figure(String json, String name) {
    Matcher figure = Pattern.compile('"' + name + "\":(\\d+)").matcher(json);
    assertThat(figure.find()).as("%s in %s", name, json).isTrue();
    return Integer.parseInt(figure.group(1));
  }

  private static boolean listens(int port) {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return socket.isConnected();
    } catch (IOException notYet) {
      return false;
    }
  }
}
