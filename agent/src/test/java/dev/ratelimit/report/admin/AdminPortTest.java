package dev.ratelimit.report.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ratelimit.log.Faults;
import dev.ratelimit.report.Snapshot;
import dev.ratelimit.rule.Admin;
import dev.ratelimit.rule.Setting;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AdminPortTest {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
  private static final String STATUS = "GET /status.json HTTP/1.1\r\n\r\n";

  private final List<String> log = new CopyOnWriteArrayList<>();
  private final List<Socket> clients = new ArrayList<>();
  private volatile Snapshot snapshot = new Snapshot();
  private final AdminPort admin = new AdminPort(() -> snapshot, log::add, new Faults(log::add));

  @BeforeEach
  void listen() {
    configure(0, "");
  }

  @AfterEach
  void close() throws IOException {
    admin.configure(null);
    for (Socket client : clients) {
      client.close();
    }
  }

  @Test
  void idleClientsMakeWayForOneThatAsks() throws IOException {
    for (int i = 0; i < 2 * Listener.MOST_CONNECTIONS; i++) {
      send("");
    }
    assertThat(ask(STATUS)).startsWith("HTTP/1.1 200");
    assertThat(responseOn(clients.get(0))).isEmpty();
  }

  @Test
  void aClientThatDoesNotReadHoldsUpNobodyAndALargeResponseArrivesWhole() throws IOException {
    snapshot.file = "x".repeat(6 << 20);
    assertThat(send(STATUS).getInputStream().read()).isEqualTo('H');
    assertThat(ask(STATUS)).hasSizeGreaterThan(6 << 20).endsWith("}");
  }

  @Test
  void aRequestMayComeInPieces() throws IOException {
    Socket slow = send("GET /metrics HTTP/1.1\r\n\r");
    assertThat(ask("HEAD /metrics HTTP/1.0\n\n")).startsWith("HTTP/1.1 200").endsWith("\r\n\r\n");
    slow.getOutputStream().write('\n');
    assertThat(responseOn(slow)).contains("ratelimit_faults_total 0");
  }

  @Test
  void anOverlongHeadIsRefused() throws IOException {
    assertThat(ask("GET /" + "x".repeat(100_000))).startsWith("HTTP/1.1 431");
  }

  @Test
  void aFaultFailsOneRequestOnly() throws IOException {
    snapshot = null;
    assertThat(ask("GET /metrics HTTP/1.1\r\n\r\n")).startsWith("HTTP/1.1 500");
    snapshot = new Snapshot();
    assertThat(ask(STATUS)).startsWith("HTTP/1.1 200");
    assertThat(log).anyMatch(line -> line.startsWith("fault while answering"));
  }

  @Test
  void aNewTokenHoldsWithoutClosingThePort() throws IOException {
    configure(0, "token = sesame");
    assertThat(ask(STATUS)).startsWith("HTTP/1.1 401");
    assertThat(log).hasSize(1);
  }

  @Test
  void aBusyPortIsLoggedOnceAndTakenWhenFree() throws IOException {
    int wanted;
    try (ServerSocket busy = new ServerSocket(0, 1, LOOPBACK)) {
      wanted = busy.getLocalPort();
      configure(wanted, "");
      admin.openIfWanted();
      configure(wanted, "");
    }
    admin.openIfWanted();

    assertThat(log).filteredOn(line -> line.startsWith("cannot listen on 127.0.0.1")).hasSize(1);
    assertThat(port()).isEqualTo(wanted);
    assertThat(ask(STATUS)).startsWith("HTTP/1.1 200");
  }

  @Test
  void closingEndsThePortItsClientsAndItsThread() throws IOException {
    Socket idle = send("");
    ask(STATUS);
    assertThat(adminThreads()).singleElement().matches(Thread::isDaemon);

    admin.configure(null);

    assertThat(responseOn(idle)).isEmpty();
    assertThatThrownBy(() -> ask(STATUS)).isInstanceOf(IOException.class);
    assertThat(adminThreads()).isEmpty();
  }

  private static List<Thread> adminThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().equals("ratelimit-admin"))
        .toList();
  }

  private void configure(int port, String more) {
    admin.configure(Admin.read(Setting.parse("listen = \"127.0.0.1:" + port + "\"\n" + more)));
  }

  private int port() {
    String line = log.stream().filter(l -> l.startsWith("metrics at")).reduce("", (a, b) -> b);
    return Integer.parseInt(line.replaceAll(".*:(\\d+)/$", "$1"));
  }

  private Socket send(String text) throws IOException {
    Socket client = new Socket(LOOPBACK, port());
    clients.add(client);
    client.setSoTimeout(10_000);
    client.getOutputStream().write(text.getBytes(UTF_8));
    return client;
  }

  private String ask(String request) throws IOException {
    return responseOn(send(request));
  }

  private static String responseOn(Socket client) throws IOException {
    return new String(client.getInputStream().readAllBytes(), UTF_8);
  }
}
