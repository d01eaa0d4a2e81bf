package com.acme.courier;

import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** {@code java.net.http}. It stands among the tests, as the applications compile for Java 8. */
public abstract class JdkClient implements Client {
  private final Map<List<Integer>, HttpClient> clients = new ConcurrentHashMap<>();

  /** Uses {@code send}, and streams the body. */
  public static final class Blocking extends JdkClient {
    @Override
    Sending begin(HttpClient client, HttpRequest request) {
      return Client.sending(
          () -> {
            HttpResponse<InputStream> response = client.send(request, BodyHandlers.ofInputStream());
            return new Response(response.statusCode(), response.body());
          },
          () -> {
            throw new UnsupportedOperationException("only an interrupt ends send()");
          });
    }
  }

  /** Uses {@code sendAsync}. */
  public static final class Async extends JdkClient {
    @Override
    Sending begin(HttpClient client, HttpRequest request) {
      CompletableFuture<HttpResponse<String>> response =
          client.sendAsync(request, BodyHandlers.ofString());
      return Client.sending(
          () -> new Response(response.get().statusCode(), Courier.noBody()),
          () -> response.cancel(true));
    }
  }

  abstract Sending begin(HttpClient client, HttpRequest request);

  @Override
  public final Sending begin(Request request) {
    HttpRequest.Builder built = HttpRequest.newBuilder(request.uri);
    built.method(
        request.method,
        request.hasBody() ? BodyPublishers.ofByteArray(request.body()) : BodyPublishers.noBody());
    request.headers.forEach(built::header);
    if (request.deadline > 0) {
      built.timeout(Duration.ofMillis(request.deadline));
    }
    List<Integer> settings = List.of(request.timeout, request.proxy);
    return begin(clients.computeIfAbsent(settings, unused -> newClient(request)), built.build());
  }

  private static HttpClient newClient(Request request) {
    return HttpClient.newBuilder()
        .followRedirects(HttpClient.Redirect.NORMAL)
        .authenticator(Courier.CREDENTIALS)
        .connectTimeout(Duration.ofMillis(request.timeout))
        .proxy(ProxySelector.of((InetSocketAddress) request.javaProxy().address()))
        .build();
  }
}
