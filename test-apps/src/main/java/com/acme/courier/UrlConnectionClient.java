package com.acme.courier;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Authenticator;
import java.net.HttpURLConnection;

/** {@code HttpURLConnection}. A request's way is the first call that needs the server. */
public final class UrlConnectionClient implements Client {
  public UrlConnectionClient() {
    Authenticator.setDefault(Courier.CREDENTIALS);
  }

  @Override
  public Sending begin(Request request) throws IOException {
    HttpURLConnection connection =
        (HttpURLConnection) request.uri.toURL().openConnection(request.javaProxy());
    connection.setConnectTimeout(request.timeout);
    connection.setReadTimeout(request.timeout);
    connection.setDoOutput(request.hasBody());
    if (!request.way.startsWith("implied")) {
      connection.setRequestMethod(request.method);
    }
    request.headers.forEach(connection::setRequestProperty);
    return Client.sending(() -> send(connection, request), connection::disconnect);
  }

  private static Response send(HttpURLConnection connection, Request request) throws IOException {
    if (request.way.equals("connectOnly")) {
      connection.connect();
      return new Response(0, Courier.noBody(), connection::disconnect);
    }
    lead(connection, request);
    if (request.hasBody()) {
      try (OutputStream body = connection.getOutputStream()) {
        body.write(request.body());
      }
    }
    int status = connection.getResponseCode();
    if (request.way.equals("connectAgain")) {
      connection.connect();
    }
    InputStream body = status < 400 ? connection.getInputStream() : connection.getErrorStream();
    return new Response(status, body == null ? Courier.noBody() : body);
  }

  @SuppressWarnings("ReturnValueIgnored") // Each getter is called for the request that it sends.
  private static void lead(HttpURLConnection connection, Request request) throws IOException {
    switch (request.way) {
      case "connect":
      case "impliedAfterConnect":
        connection.connect();
        connection.connect();
        break;
      case "connectWithUnusedOutput":
        connection.setDoOutput(true);
        connection.connect();
        break;
      case "getInputStream":
        connection.getInputStream();
        break;
      case "getContent":
        connection.getContent();
        break;
      case "getHeaderFields":
        connection.getHeaderFields();
        connection.getContentLength();
        connection.getLastModified();
        break;
      case "chunked":
        connection.setChunkedStreamingMode(0);
        break;
      case "fixedLength":
        connection.setFixedLengthStreamingMode(request.body().length);
        break;
      default:
        break;
    }
  }
}
