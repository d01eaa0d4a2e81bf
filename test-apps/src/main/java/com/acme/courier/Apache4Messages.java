package com.acme.courier;

import java.io.IOException;
import org.apache.http.HttpEntity;
import org.apache.http.HttpHost;
import org.apache.http.HttpResponse;
import org.apache.http.auth.AuthScope;
import org.apache.http.auth.UsernamePasswordCredentials;
import org.apache.http.client.CredentialsProvider;
import org.apache.http.client.config.RequestConfig;
import org.apache.http.client.methods.HttpUriRequest;
import org.apache.http.client.methods.RequestBuilder;
import org.apache.http.entity.ByteArrayEntity;
import org.apache.http.impl.client.BasicCredentialsProvider;

/** What the classic and the asynchronous client of Apache's version 4 share. */
final class Apache4Messages {
  private Apache4Messages() {}

  static CredentialsProvider credentials() {
    CredentialsProvider credentials = new BasicCredentialsProvider();
    credentials.setCredentials(
        AuthScope.ANY, new UsernamePasswordCredentials(Client.USER, Client.PASSWORD));
    return credentials;
  }

  static HttpUriRequest of(Request request) {
    RequestBuilder built = RequestBuilder.create(request.method).setUri(request.uri);
    request.headers.forEach(built::addHeader);
    if (request.hasBody()) {
      built.setEntity(new ByteArrayEntity(request.body()));
    }
    RequestConfig.Builder config =
        RequestConfig.custom().setConnectTimeout(request.timeout).setSocketTimeout(request.timeout);
    if (request.proxy > 0) {
      config.setProxy(new HttpHost("127.0.0.1", request.proxy));
    }
    return built.setConfig(config.build()).build();
  }

  static Client.Response read(HttpResponse response) throws IOException {
    HttpEntity body = response.getEntity();
    return new Client.Response(
        response.getStatusLine().getStatusCode(),
        body == null ? Courier.noBody() : body.getContent());
  }
}
