package com.acme.courier;

import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.CloseableHttpResponse;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;

/** The classic API of Apache HttpClient 5. The way {@code minimal} takes the minimal client. */
public final class Apache5Client implements Client {
  private final CloseableHttpClient minimal = HttpClients.createMinimal();
  private final CloseableHttpClient full =
      HttpClients.custom()
          .setDefaultHeaders(Apache5Settings.DEFAULT_HEADERS)
          .setDefaultCredentialsProvider(Apache5Settings.credentials())
          .build();

  @Override
  public Sending begin(Request request) {
    HttpUriRequestBase message = new HttpUriRequestBase(request.method, request.uri);
    message.setConfig(Apache5Settings.of(request));
    request.headers.forEach(message::addHeader);
    if (request.hasBody()) {
      message.setEntity(new ByteArrayEntity(request.body(), null));
    }
    return Client.sending(
        () -> {
          CloseableHttpResponse response =
              (request.way.equals("minimal") ? minimal : full).execute(message);
          HttpEntity body = response.getEntity();
          return new Response(
              response.getCode(), body == null ? Courier.noBody() : body.getContent(), response);
        },
        message::abort);
  }
}
