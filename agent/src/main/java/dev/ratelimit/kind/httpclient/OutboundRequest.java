package dev.ratelimit.kind.httpclient;

import dev.ratelimit.kind.http.HttpCall;

/**
 * A request that an HTTP client is about to send. A hook supplies the values as the client has
 * them, and this class derives from them what rules match and count by. One thread uses it.
 */
public abstract class OutboundRequest extends HttpCall {
  @Override
  protected abstract String rawHost();

  /** Returns the port, which is the scheme's own where the address names none. */
  @Override
  protected abstract int port();

  @Override
  public final String server() {
    return canonicalHost() + ':' + port();
  }
}
