package dev.ratelimit.kind.httpserver;

import dev.ratelimit.rule.Call;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A request that a servlet container has received. A hook supplies the values as the client sent
 * them, and this class derives from them what rules match and count by. One thread uses it.
 */
public abstract class InboundRequest implements Call {
  public abstract String method();

  /** Returns the undecoded path, with the context path and without the query. */
  protected abstract String rawPath();

  protected abstract @Nullable String rawQuery();

  /** Returns the host that the client asked for, without a port. */
  protected abstract @Nullable String rawHost();

  /** Returns the value of each header line of that name, in order. */
  protected abstract List<String> headers(String name);

  /** Returns the address of the socket's peer. */
  protected abstract @Nullable String peer();

  /** Returns the name of the authenticated user. */
  public abstract @Nullable String user();
}
