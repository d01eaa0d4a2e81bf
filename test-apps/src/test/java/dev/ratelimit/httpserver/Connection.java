package dev.ratelimit.httpserver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.apache.http.Header;
import org.apache.http.HttpException;
import org.apache.http.HttpRequest;
import org.apache.http.HttpResponse;
import org.apache.http.impl.DefaultBHttpClientConnection;
import org.apache.http.protocol.HttpCoreContext;
import org.apache.http.protocol.HttpRequestExecutor;
import org.apache.http.util.EntityUtils;

/** One socket to the shop. Unlike a full client it tidies no path and retries nothing. */
public final class Connection implements AutoCloseable {
  private final DefaultBHttpClientConnection http = new DefaultBHttpClientConnection(8192);

  public Connection(String peer, int port) {
    try {
      http.bind(new Socket("127.0.0.1", port, InetAddress.getByName(peer), 0));
      http.setSocketTimeout(60_000);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Reply exchange(HttpRequest request) {
    try {
      HttpResponse response =
          new HttpRequestExecutor().execute(request, http, new HttpCoreContext());
      Map<String, String> headers = new HashMap<>();
      for (Header header : response.getAllHeaders()) {
        String name = header.getName().toLowerCase(Locale.ROOT);
        headers.merge(name, header.getValue(), (first, second) -> first + ", " + second);
      }
      byte[] body =
          response.getEntity() == null
              ? new byte[0]
              : EntityUtils.toByteArray(response.getEntity());
      return new Reply(response.getStatusLine().getStatusCode(), headers, new String(body, UTF_8));
    } catch (IOException | HttpException e) {
      throw new AssertionError("no answer to " + request.getRequestLine(), e);
    }
  }

  @Override
  public void close() {
    try {
      http.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
