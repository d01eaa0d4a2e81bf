package dev.ratelimit.hook.client;

import dev.ratelimit.kind.httpclient.OutboundRequest;
import dev.ratelimit.rule.Rule;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A request as a hook has read it from its client. */
final class ClientRequest extends OutboundRequest {
  private final String method;
  private final Function<String, @Nullable String> headers;
  private String host = "";
  private int port;
  private String path = "";
  private @Nullable String query;
  private long timeout = Rule.FOREVER;

  ClientRequest(Object method, Function<String, @Nullable String> headers) {
    this.method = method.toString();
    this.headers = headers;
  }

  /** Sets the server. A negative port is the scheme's own. */
  ClientRequest to(Object scheme, Object host, Object port) {
    int named = (Integer) port;
    this.host = host.toString();
    this.port = named >= 0 ? named : "https".equalsIgnoreCase(scheme.toString()) ? 443 : 80;
    return this;
  }

  ClientRequest at(@Nullable String path, @Nullable String query) {
    this.path = path == null ? "" : path;
    this.query = query;
    return this;
  }

  /** Sets path and query from the target of a request line, which may be a whole URL. */
  ClientRequest at(@Nullable String target) {
    String rest = target == null ? "" : target;
    int fragment = rest.indexOf('#');
    rest = fragment < 0 ? rest : rest.substring(0, fragment);
    int mark = rest.indexOf('?');
    String address = mark < 0 ? rest : rest.substring(0, mark);
    int authority = address.startsWith("/") ? -1 : address.indexOf("://");
    int start = authority < 0 ? 0 : address.indexOf('/', authority + "://".length());
    return at(
        start < 0 ? "" : address.substring(start), mark < 0 ? null : rest.substring(mark + 1));
  }

  /** Sets the time that the whole call may take. 0 sets none. */
  ClientRequest within(long nanos) {
    timeout = nanos == 0 ? Rule.FOREVER : nanos;
    return this;
  }

  /** Returns whether this only asks a proxy for the tunnel that another request goes through. */
  boolean opensTunnel() {
    return method.equalsIgnoreCase("CONNECT");
  }

  @Override
  public String method() {
    return method;
  }

  @Override
  public long timeout() {
    return timeout;
  }

  @Override
  protected String rawHost() {
    return host;
  }

  @Override
  protected int port() {
    return port;
  }

  @Override
  protected String rawPath() {
    return path;
  }

  @Override
  protected @Nullable String rawQuery() {
    return query;
  }

  @Override
  protected @Nullable String header(String name) {
    return headers.apply(name);
  }
}
