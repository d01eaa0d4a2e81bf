package com.acme.courier;

import java.util.concurrent.Future;
import org.apache.http.HttpResponse;
import org.apache.http.impl.nio.client.CloseableHttpAsyncClient;
import org.apache.http.impl.nio.client.HttpAsyncClients;

/** Apache HttpAsyncClient 4. */
public final class Apache4AsyncClient implements Client {
  private final CloseableHttpAsyncClient client =
      HttpAsyncClients.custom()
          .setDefaultCredentialsProvider(Apache4Messages.credentials())
          .build();

  public Apache4AsyncClient() {
    client.start();
  }

  @Override
  public Sending begin(Request request) {
    Future<HttpResponse> response = client.execute(Apache4Messages.of(request), null);
    return Client.sending(() -> Apache4Messages.read(response.get()), () -> response.cancel(true));
  }
}
