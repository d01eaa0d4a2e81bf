package com.acme.courier;

import java.util.Collections;
import java.util.List;
import org.apache.hc.client5.http.auth.AuthScope;
import org.apache.hc.client5.http.auth.CredentialsProvider;
import org.apache.hc.client5.http.auth.UsernamePasswordCredentials;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.auth.BasicCredentialsProvider;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.message.BasicHeader;
import org.apache.hc.core5.util.Timeout;

/** What the classic and the asynchronous client of Apache's version 5 share. */
final class Apache5Settings {
  static final List<Header> DEFAULT_HEADERS =
      Collections.singletonList(new BasicHeader("X-Sender", "courier"));

  private Apache5Settings() {}

  static CredentialsProvider credentials() {
    BasicCredentialsProvider credentials = new BasicCredentialsProvider();
    credentials.setCredentials(
        new AuthScope(null, -1),
        new UsernamePasswordCredentials(Client.USER, Client.PASSWORD.toCharArray()));
    return credentials;
  }

  static RequestConfig of(Request request) {
    Timeout timeout = Timeout.ofMilliseconds(request.timeout);
    return RequestConfig.custom()
        .setConnectTimeout(timeout)
        .setResponseTimeout(timeout)
        .setProxy(request.proxy > 0 ? new HttpHost("127.0.0.1", request.proxy) : null)
        .build();
  }
}
