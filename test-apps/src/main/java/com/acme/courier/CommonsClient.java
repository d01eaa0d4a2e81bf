package com.acme.courier;

import java.io.InputStream;
import org.apache.commons.httpclient.HostConfiguration;
import org.apache.commons.httpclient.HttpClient;
import org.apache.commons.httpclient.HttpMethod;
import org.apache.commons.httpclient.MultiThreadedHttpConnectionManager;
import org.apache.commons.httpclient.UsernamePasswordCredentials;
import org.apache.commons.httpclient.auth.AuthScope;
import org.apache.commons.httpclient.methods.ByteArrayRequestEntity;
import org.apache.commons.httpclient.methods.DeleteMethod;
import org.apache.commons.httpclient.methods.EntityEnclosingMethod;
import org.apache.commons.httpclient.methods.GetMethod;
import org.apache.commons.httpclient.methods.HeadMethod;
import org.apache.commons.httpclient.methods.PostMethod;
import org.apache.commons.httpclient.methods.PutMethod;

/** Commons HttpClient 3. The way {@code simple} takes the default connection manager. */
public final class CommonsClient implements Client {
  private final HttpClient simple = new HttpClient();
  private final HttpClient pooled = new HttpClient(new MultiThreadedHttpConnectionManager());

  public CommonsClient() {
    pooled
        .getState()
        .setCredentials(AuthScope.ANY, new UsernamePasswordCredentials(USER, PASSWORD));
  }

  @Override
  public Sending begin(Request request) {
    HttpMethod method = methodOf(request.method, request.uri.toString());
    method.getParams().setSoTimeout(request.timeout);
    request.headers.forEach(method::addRequestHeader);
    if (request.hasBody()) {
      ((EntityEnclosingMethod) method).setRequestEntity(new ByteArrayRequestEntity(request.body()));
    }
    HostConfiguration server = new HostConfiguration();
    if (request.proxy > 0) {
      server.setProxy("127.0.0.1", request.proxy);
    }
    return Client.sending(
        () -> {
          int status =
              (request.way.equals("simple") ? simple : pooled).executeMethod(server, method);
          InputStream body = method.getResponseBodyAsStream();
          return new Response(
              status, body == null ? Courier.noBody() : body, method::releaseConnection);
        },
        method::abort);
  }

  private static HttpMethod methodOf(String name, String url) {
    switch (name) {
      case "HEAD":
        return new HeadMethod(url);
      case "POST":
        return new PostMethod(url);
      case "PUT":
        return new PutMethod(url);
      case "DELETE":
        return new DeleteMethod(url);
      default:
        return new GetMethod(url);
    }
  }
}
