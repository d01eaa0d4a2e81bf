package dev.ratelimit.policy;

import com.acme.boxoffice.BoxOffice;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.httpserver.Connection;
import dev.ratelimit.httpserver.Reply;
import dev.ratelimit.insight.Shell;
import dev.ratelimit.insight.ShellSuite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.http.message.BasicHttpRequest;

/** Runs the box office under a file of config-examples, as it stands there. */
abstract class JobSuite extends ShellSuite {
  static final String HOME = "127.0.0.1";
  static final String GUESSER = "127.0.0.2";
  static final String RIGHT = "POST /login?password=secret";
  static final String WRONG = "POST /login?password=guess";
  static final String KEYS = "keys/api-keys.conf";

  Jvm office;
  private int port;

  @Override
  public void application(Launch launch) {
    launch
        .main(BoxOffice.class)
        .libraries("org.apache.tomcat.embed:tomcat-embed-core:9.0.108")
        .tolerating("Creation of SecureRandom instance");
  }

  static String example(String name) throws IOException {
    return Files.readString(Path.of("../config-examples", name));
  }

  void open(Launch launch) {
    use(launch.start());
  }

  void use(Jvm jvm) {
    office = jvm;
    port = office.askInt("port");
    shell.set("PID", office.pid());
  }

  /**
   * Sends {@code METHOD TARGET} from an address of the loopback network, with NAME: VALUE lines.
   */
  Reply send(String peer, String requestLine, String... headers) {
    String[] words = requestLine.split(" ", 2);
    BasicHttpRequest request = new BasicHttpRequest(words[0], words[1]);
    request.addHeader("Host", "localhost");
    for (String header : headers) {
      String[] pair = header.split(": ", 2);
      request.addHeader(pair[0], pair[1]);
    }
    try (Connection connection = new Connection(peer, port)) {
      return connection.exchange(request);
    }
  }

  Reply callWith(String key) {
    return send(HOME, "GET /api/shows", "X-Api-Key: " + key);
  }

  static List<Integer> statuses(int times, IntFunction<Reply> request) {
    return IntStream.range(0, times).mapToObj(i -> request.apply(i).status()).toList();
  }

  static <T> List<CompletableFuture<T>> inParallel(int threads, Supplier<T> work) {
    return Stream.generate(
            () -> CompletableFuture.supplyAsync(work, task -> new Thread(task).start()))
        .limit(threads)
        .toList();
  }

  static <T> List<T> results(List<CompletableFuture<T>> futures) {
    return futures.stream().map(CompletableFuture::join).toList();
  }

  static Duration timeOf(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return Duration.ofNanos(System.nanoTime() - start);
  }

  String command(String words) throws IOException, InterruptedException {
    return shell.run(Shell.JAR + words);
  }

  int arrivals() {
    return office.askInt("arrivals");
  }
}
