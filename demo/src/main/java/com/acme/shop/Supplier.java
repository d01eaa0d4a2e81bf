package com.acme.shop;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** The shop's client for its partner's API. */
final class Supplier {
  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final URI api;

  private Supplier(URI api) {
    this.api = api;
  }

  /** Fails unless the partner answers. */
  static Supplier connect(URI api) throws IOException, InterruptedException {
    Supplier supplier = new Supplier(api);
    supplier.client.send(supplier.get("/health"), BodyHandlers.discarding());
    return supplier;
  }

  /** Asks about all items at once, and waits for the answers. */
  void askForStock(int items) {
    CompletableFuture.allOf(
            IntStream.range(0, items)
                .mapToObj(
                    item -> client.sendAsync(get("/v1/stock/" + item), BodyHandlers.discarding()))
                .toArray(CompletableFuture<?>[]::new))
        .join();
  }

  private HttpRequest get(String path) {
    return HttpRequest.newBuilder(api.resolve(path)).build();
  }
}
