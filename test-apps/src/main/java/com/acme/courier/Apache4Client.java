package com.acme.courier;

import org.apache.http.client.methods.CloseableHttpResponse;
import org.apache.http.client.methods.HttpUriRequest;
import org.apache.http.impl.client.CloseableHttpClient;
import org.apache.http.impl.client.HttpClients;

/** Apache HttpClient 4.3 and later. The way {@code minimal} takes the minimal client. */
public final class Apache4Client implements Client {
  private final CloseableHttpClient minimal = HttpClients.createMinimal();
  private final CloseableHttpClient full =
      HttpClients.custom().setDefaultCredentialsProvider(Apache4Messages.credentials()).build();

  @Override
  public Sending begin(Request request) {
    HttpUriRequest message = Apache4Messages.of(request);
    return Client.sending(
        () -> {
          CloseableHttpResponse response =
              (request.way.equals("minimal") ? minimal : full).execute(message);
          Response head = Apache4Messages.read(response);
          return new Response(head.status, head.body, response);
        },
        message::abort);
  }
}
