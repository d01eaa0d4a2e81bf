package com.acme.courier;

import java.util.concurrent.Future;
import org.apache.hc.client5.http.async.methods.SimpleHttpRequest;
import org.apache.hc.client5.http.async.methods.SimpleHttpResponse;
import org.apache.hc.client5.http.impl.async.CloseableHttpAsyncClient;
import org.apache.hc.client5.http.impl.async.HttpAsyncClients;
import org.apache.hc.core5.http.ContentType;

/** The asynchronous API of Apache HttpClient 5. */
public final class Apache5AsyncClient implements Client {
  private final CloseableHttpAsyncClient client =
      HttpAsyncClients.custom()
          .setDefaultHeaders(Apache5Settings.DEFAULT_HEADERS)
          .setDefaultCredentialsProvider(Apache5Settings.credentials())
          .build();

  public Apache5AsyncClient() {
    client.start();
  }

  @Override
  public Sending begin(Request request) {
    SimpleHttpRequest message = new SimpleHttpRequest(request.method, request.uri);
    message.setConfig(Apache5Settings.of(request));
    request.headers.forEach(message::addHeader);
    if (request.hasBody()) {
      message.setBody(request.body(), ContentType.TEXT_PLAIN);
    }
    Future<SimpleHttpResponse> response = client.execute(message, null);
    return Client.sending(
        () -> new Response(response.get().getCode(), Courier.noBody()),
        () -> response.cancel(true));
  }
}
