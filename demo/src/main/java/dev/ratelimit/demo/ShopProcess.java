package dev.ratelimit.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.acme.shop.Shop;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The shop in a JVM of its own, and a client for it. The shop ends when this process does. */
final class ShopProcess implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Process process;
  private final URI address;

  ShopProcess(List<String> jvmOptions, URI partner) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(jvmOptions);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Shop.class.getName()));
    command.addAll(List.of(partner.toString(), "demo/target/tomcat"));
    process = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    String port = process.inputReader(UTF_8).readLine();
    if (port == null) {
      throw new IOException("the shop did not start");
    }
    address = URI.create("http://127.0.0.1:" + port);
  }

  /** Returns the status of the response. The headers are names and values in turn. */
  int post(String target, String... headers) throws IOException, InterruptedException {
    return send("POST", target, headers).statusCode();
  }

  Arrivals audit(String table) throws IOException, InterruptedException {
    return new Arrivals(send("GET", "/audit/" + table).body().lines().map(Long::valueOf).toList());
  }

  private HttpResponse<String> send(String method, String target, String... headers)
      throws IOException, InterruptedException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(address.resolve(target))
            .method(method, HttpRequest.BodyPublishers.noBody())
            .timeout(PATIENCE);
    if (headers.length > 0) {
      request.headers(headers);
    }
    HttpResponse<String> response =
        client.send(request.build(), HttpResponse.BodyHandlers.ofString());
    if (response.statusCode() >= 500) {
      throw new IOException("the shop answered " + target + " with " + response.statusCode());
    }
    return response;
  }

  /** Closes the shop's input, which stops it, and waits until it has said its last words. */
  @Override
  public void close() throws IOException {
    process.getOutputStream().close();
    process.onExit().join();
  }
}
