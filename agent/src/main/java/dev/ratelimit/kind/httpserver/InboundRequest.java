package dev.ratelimit.kind.httpserver;

import dev.ratelimit.kind.http.HttpCall;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A request that a servlet container has received. A hook supplies the values as the client sent
 * them, and this class derives from them what rules match and count by. One thread uses it.
 */
public abstract class InboundRequest extends HttpCall {
  /** Returns the value of each header line of that name, in order. */
  protected abstract List<String> headers(String name);

  /** Returns the address of the socket's peer. */
  protected abstract @Nullable String peer();

  /** Returns the name of the authenticated user. */
  public abstract @Nullable String user();

  @Override
  protected @Nullable String header(String name) {
    List<String> values = headers(name);
    return values.isEmpty() ? null : values.get(0);
  }
}
