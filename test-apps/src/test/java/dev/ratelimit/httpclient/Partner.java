package dev.ratelimit.httpclient;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.harness.Eventually;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ServerSocketFactory;

/**
 * A server on loopback that counts what arrives. It works on bare sockets, so that it can misbehave
 * and knows its connections. The last segment of a path says how to answer: see {@link #answer}. As
 * a proxy, it answers in the target's place.
 */
final class Partner implements AutoCloseable {
  private static final String BODY =
      "<e:Envelope xmlns:e='http://schemas.xmlsoap.org/soap/envelope/'>"
          + "<e:Body><thanks/></e:Body></e:Envelope>";

  private final String scheme;
  private final ServerSocket listener;
  private final CompletableFuture<Void> accepting;
  private final List<Socket> connections = new CopyOnWriteArrayList<>();
  private final List<Arrival> arrivals = new CopyOnWriteArrayList<>();
  private final CompletableFuture<Void> proceed = new CompletableFuture<>();

  record Arrival(String method, String path, Map<String, String> headers, String body) {}

  private interface Work {
    void run() throws IOException;
  }

  private Partner(String scheme, ServerSocketFactory sockets) {
    this.scheme = scheme;
    try {
      listener = sockets.createServerSocket(0, 200, InetAddress.getLoopbackAddress());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    accepting = CompletableFuture.runAsync(() -> quietly(this::accept), Partner::startThread);
  }

  static Partner plain() {
    return new Partner("http", ServerSocketFactory.getDefault());
  }

  static Partner secure() {
    return new Partner("https", Certificate.SERVER.getServerSocketFactory());
  }

  int port() {
    return listener.getLocalPort();
  }

  String url(String path) {
    return scheme + "://127.0.0.1:" + port() + path;
  }

  List<Arrival> arrivals() {
    return List.copyOf(arrivals);
  }

  List<String> paths() {
    return arrivals.stream().map(Arrival::path).toList();
  }

  void awaitArrivals(int count) {
    Eventually.holds(() -> assertThat(arrivals).hasSize(count));
  }

  int connections() {
    return connections.size();
  }

  /** Finishes the answers that are held back, now and from now on. */
  void proceed() {
    proceed.complete(null);
  }

  /** Closes every connection without a word, as servers do with idle ones. */
  void hangUp() {
    for (Socket connection : connections) {
      quietly(connection::close);
    }
  }

  @Override
  public void close() {
    quietly(listener::close);
    accepting.join(); // The port stays open until the thread has left accept.
    proceed();
    hangUp();
  }

  private void accept() throws IOException {
    while (true) {
      Socket connection = listener.accept();
      connections.add(connection);
      startThread(() -> quietly(() -> serve(connection)));
    }
  }

  private void serve(Socket connection) throws IOException {
    try (connection) {
      connection.setTcpNoDelay(true);
      var in = new BufferedReader(new InputStreamReader(connection.getInputStream(), ISO_8859_1));
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        if (line.startsWith("CONNECT ")) {
          readHeaders(in);
          write(connection, "HTTP/1.1 200 Tunnel\r\n\r\n");
          serve(Certificate.SERVER.getSocketFactory().createSocket(connection, null, true));
          return;
        }
        Arrival arrival = read(line, in);
        if (connection.isClosed()) {
          return; // A read that was under way can outlast the hang-up.
        }
        arrivals.add(arrival);
        answer(arrival, connection);
      }
    }
  }

  private void answer(Arrival arrival, Socket connection) throws IOException {
    String path = arrival.path();
    String folder = path.substring(0, path.lastIndexOf('/') + 1);
    String last = path.substring(folder.length());
    String body = arrival.method().equals("HEAD") ? "" : BODY;
    String ok = head(200, "") + body;
    String location = "Location: " + url(folder + "target") + "\r\n";
    String challenge = "WWW-Authenticate: Basic realm=\"" + folder + "\"\r\n";
    boolean known = arrival.headers().containsKey("Authorization");
    switch (last) {
      case "redirect" -> write(connection, head(302, location) + body);
      case "moved" -> write(connection, head(302, location + "Connection: close\r\n") + body);
      case "guarded" -> write(connection, known ? ok : head(401, challenge) + body);
      case "408", "500", "503" -> write(connection, head(Integer.parseInt(last), "") + body);
      case "busy" ->
          write(
              connection,
              (arrivals.size() > 1 ? head(200, "") : head(429, "Retry-After: 2\r\n")) + body);
      case "empty" -> write(connection, "HTTP/1.1 204 No Content\r\n\r\n");
      case "dropped" -> connection.close();
      case "held" -> writeInTwo(connection, ok, 0);
      case "trickle" -> writeInTwo(connection, ok, ok.length() - 10);
      default -> write(connection, ok);
    }
  }

  private void writeInTwo(Socket connection, String text, int first) throws IOException {
    write(connection, text.substring(0, first));
    proceed.join();
    write(connection, text.substring(first));
  }

  private static void write(Socket connection, String text) throws IOException {
    connection.getOutputStream().write(text.getBytes(ISO_8859_1));
  }

  private static String head(int status, String headers) {
    return "HTTP/1.1 %d Answer\r\nContent-Type: text/xml\r\nContent-Length: %d\r\n%s\r\n"
        .formatted(status, BODY.length(), headers);
  }

  private static Map<String, String> readHeaders(BufferedReader in) throws IOException {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (String line = in.readLine(); line != null && !line.isEmpty(); line = in.readLine()) {
      String[] pair = line.split(": *", 2);
      headers.put(pair[0], pair[1]);
    }
    return headers;
  }

  private static Arrival read(String requestLine, BufferedReader in) throws IOException {
    Map<String, String> headers = readHeaders(in);
    StringBuilder body = new StringBuilder();
    if (headers.containsKey("Transfer-Encoding")) {
      int size;
      do {
        size = Integer.parseInt(in.readLine(), 16);
        copy(size, in, body);
        in.readLine();
      } while (size > 0);
    } else {
      copy(Integer.parseInt(headers.getOrDefault("Content-Length", "0")), in, body);
    }
    String[] words = requestLine.split(" ", -1);
    return new Arrival(words[0], URI.create(words[1]).getRawPath(), headers, body.toString());
  }

  private static void copy(int count, BufferedReader in, StringBuilder body) throws IOException {
    for (int i = 0; i < count; i++) {
      body.append((char) in.read());
    }
  }

  private static void startThread(Runnable task) {
    Thread thread = new Thread(task, "partner");
    thread.setDaemon(true);
    thread.start();
  }

  private static void quietly(Work work) {
    try {
      work.run();
    } catch (IOException closed) {
      // Either side may hang up at any time.
    }
  }
}
