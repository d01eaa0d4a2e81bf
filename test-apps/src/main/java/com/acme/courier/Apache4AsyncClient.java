package com.acme.courier;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.apache.http.HttpResponse;
import org.apache.http.client.protocol.HttpClientContext;
import org.apache.http.impl.nio.client.CloseableHttpAsyncClient;
import org.apache.http.impl.nio.client.HttpAsyncClients;
import org.apache.http.impl.nio.conn.PoolingNHttpClientConnectionManager;
import org.apache.http.impl.nio.reactor.DefaultConnectingIOReactor;
import org.apache.http.nio.NHttpClientConnection;

/** Apache HttpAsyncClient 4. */
public final class Apache4AsyncClient implements Client {
  private final CloseableHttpAsyncClient client;

  public Apache4AsyncClient() throws IOException {
    client =
        HttpAsyncClients.custom()
            .setDefaultCredentialsProvider(Apache4Messages.credentials())
            .setConnectionManager(new Pool())
            .build();
    client.start();
  }

  /** With {@code way=lingering}, returns as the request gives its first connection back. */
  @Override
  public Sending begin(Request request) throws Exception {
    HttpClientContext context = HttpClientContext.create();
    Lingering lingering = new Lingering();
    if (request.way.equals("lingering")) {
      context.setUserToken(lingering);
    }
    Future<HttpResponse> response = client.execute(Apache4Messages.of(request), context, null);
    if (request.way.equals("lingering")) {
      lingering.begun.get(1, TimeUnit.MINUTES);
    }
    return Client.sending(
        () -> Apache4Messages.read(response.get()),
        () -> {
          response.cancel(true);
          lingering.cancelled.complete(true);
        });
  }

  private static final class Lingering {
    final CompletableFuture<Boolean> begun = new CompletableFuture<>();
    final CompletableFuture<Boolean> cancelled = new CompletableFuture<>();
  }

  /** Keeps a lingering request from going on until it is cancelled. */
  private static final class Pool extends PoolingNHttpClientConnectionManager {
    Pool() throws IOException {
      super(new DefaultConnectingIOReactor());
    }

    @Override
    public void releaseConnection(
        NHttpClientConnection connection, Object token, long keepFor, TimeUnit unit) {
      if (token instanceof Lingering) {
        ((Lingering) token).begun.complete(true);
        ((Lingering) token).cancelled.join();
      }
      super.releaseConnection(connection, token, keepFor, unit);
    }
  }
}
