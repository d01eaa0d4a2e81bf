package dev.ratelimit.hook.client;

import dev.ratelimit.kind.httpclient.OutboundRequest;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/** A request whose client knows it by an absolute URI. */
abstract class UriRequest extends OutboundRequest {
  private final URI uri;

  UriRequest(URI uri) {
    this.uri = uri;
  }

  @Override
  protected final String rawHost() {
    return String.valueOf(uri.getHost());
  }

  @Override
  protected final int port() {
    if (uri.getPort() >= 0) {
      return uri.getPort();
    }
    return "https".equalsIgnoreCase(uri.getScheme()) ? 443 : 80;
  }

  @Override
  protected final String rawPath() {
    return uri.getRawPath() == null ? "" : uri.getRawPath();
  }

  @Override
  protected final @Nullable String rawQuery() {
    return uri.getRawQuery();
  }
}
