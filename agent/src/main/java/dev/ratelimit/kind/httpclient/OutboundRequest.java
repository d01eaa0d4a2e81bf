package dev.ratelimit.kind.httpclient;

import dev.ratelimit.rule.Call;
import org.jspecify.annotations.Nullable;

/**
 * A request that an HTTP client is about to send. A hook supplies the values as the client has
 * them, and this class derives from them what rules match and count by. One thread uses it.
 */
public abstract class OutboundRequest implements Call {
  public abstract String method();

  /** Returns the host without a port. An IPv6 address may have its brackets or not. */
  protected abstract String rawHost();

  /** Returns the port, which is the scheme's own where the address names none. */
  protected abstract int port();

  /** Returns the undecoded path, which may be empty. */
  protected abstract String rawPath();

  protected abstract @Nullable String rawQuery();

  /** Returns the first value of a header, whose name ignores letter case. */
  protected abstract @Nullable String header(String name);
}
