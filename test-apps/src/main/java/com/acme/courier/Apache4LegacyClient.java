package com.acme.courier;

import org.apache.http.HttpHost;
import org.apache.http.client.HttpClient;
import org.apache.http.client.methods.HttpEntityEnclosingRequestBase;
import org.apache.http.client.methods.HttpGet;
import org.apache.http.client.methods.HttpRequestBase;
import org.apache.http.client.methods.HttpUriRequest;
import org.apache.http.entity.ByteArrayEntity;

/** {@code DefaultHttpClient}, the only client of Apache's versions before 4.3. */
@SuppressWarnings("deprecation")
public final class Apache4LegacyClient implements Client {
  private final HttpClient client;

  public Apache4LegacyClient() {
    // An import of a deprecated class is a warning that nothing can suppress.
    org.apache.http.impl.client.DefaultHttpClient legacy =
        new org.apache.http.impl.client.DefaultHttpClient(
            new org.apache.http.impl.conn.PoolingClientConnectionManager());
    legacy.setCredentialsProvider(Apache4Messages.credentials());
    client = legacy;
  }

  @Override
  public Sending begin(Request request) {
    HttpRequestBase message = request.method.equals("GET") ? new HttpGet() : other(request);
    message.setURI(request.uri);
    request.headers.forEach(message::addHeader);
    message.getParams().setIntParameter("http.connection.timeout", request.timeout);
    message.getParams().setIntParameter("http.socket.timeout", request.timeout);
    if (request.proxy > 0) {
      HttpHost proxy = new HttpHost("127.0.0.1", request.proxy);
      message.getParams().setParameter("http.route.default-proxy", proxy);
    }
    return Client.sending(
        () -> Apache4Messages.read(client.execute(message)), ((HttpUriRequest) message)::abort);
  }

  private static HttpRequestBase other(Request request) {
    HttpEntityEnclosingRequestBase message =
        new HttpEntityEnclosingRequestBase() {
          @Override
          public String getMethod() {
            return request.method;
          }
        };
    message.setEntity(request.hasBody() ? new ByteArrayEntity(request.body()) : null);
    return message;
  }
}
