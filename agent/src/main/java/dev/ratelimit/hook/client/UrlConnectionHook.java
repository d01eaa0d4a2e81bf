package dev.ratelimit.hook.client;

import dev.ratelimit.gate.Caller;
import dev.ratelimit.gate.Refusal;
import dev.ratelimit.hook.Candidate;
import dev.ratelimit.hook.Member;
import dev.ratelimit.hook.Notes;
import dev.ratelimit.hook.Site;
import dev.ratelimit.hook.Toolkit;
import dev.ratelimit.kind.httpclient.OutboundRequest;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URL;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Limits {@code HttpURLConnection}, and HTTPS, which delegates to it.
 *
 * <p>Every way to begin a request, redirects and answers to a challenge included, goes through
 * {@code plainConnect}. The silent retry on a stale socket does not, and is seen in {@code
 * openServer}. A request ends with the head of its response, since many applications never read or
 * close the body.
 */
final class UrlConnectionHook extends ClientHook {
  private static final String CONNECTION = "sun.net.www.protocol.http.HttpURLConnection";
  private static final String SOCKET_CLIENT = "sun.net.www.http.HttpClient";

  /** The application may ask a connection for many things, and each would try to connect again. */
  private final Notes<Refusal> refused = new Notes<>();

  private final Site connect = site((caller, self, none) -> connect(caller, self));
  private final Site read = site((caller, self, none) -> read(caller, self));
  private final Site reconnect = site((caller, self, none) -> reconnect(caller));
  private final Site disconnect = site((caller, self, none) -> disconnect(self));

  UrlConnectionHook(Toolkit kit) {
    super(kit);
  }

  @Override
  public boolean mayConcern(Class<?> loaded, Set<String> lineage) {
    return lineage.contains(CONNECTION) || lineage.contains(SOCKET_CLIENT);
  }

  @Override
  public @Nullable Site siteFor(Candidate type, Member method) {
    if (type.name().equals(SOCKET_CLIENT)) {
      return method.is("openServer") ? reconnect : null;
    }
    if (!type.name().equals(CONNECTION)) {
      return null;
    }
    if (method.is("plainConnect")) {
      return connect;
    }
    if (method.is("getInputStream")) {
      return read;
    }
    return method.is("disconnect") ? disconnect : null;
  }

  @Override
  public void tidy() {
    super.tidy();
    refused.tidy();
  }

  private @Nullable Object connect(Caller caller, Object connection) {
    if (Boolean.TRUE.equals(mirror.field(connection, "connected"))) {
      return null;
    }
    Step around = caller.inside(Step.class);
    IOException failure =
        decide(caller, connection, around != null && around.connection == connection);
    if (failure != null) {
      return failure;
    }
    return kit.exit(
        kit.gate.begin(caller, new Step(connection, false)),
        (result, thrown) -> {
          if (thrown != null) {
            outbound.release(connection);
          }
        });
  }

  private Object read(Caller caller, Object connection) {
    return kit.exit(
        kit.gate.begin(caller, new Step(connection, true)),
        (result, thrown) -> outbound.release(connection));
  }

  private @Nullable Object reconnect(Caller caller) {
    Step around = caller.inside(Step.class);
    return around != null && around.reading ? decide(caller, around.connection, true) : null;
  }

  private @Nullable Object disconnect(Object connection) {
    kit.gate.cancel(connection);
    outbound.release(connection);
    return null;
  }

  private @Nullable IOException decide(Caller caller, Object connection, boolean reading) {
    Refusal refusal = refused.get(connection);
    if (refusal == null) {
      refusal =
          outbound.admit(caller, new View((HttpURLConnection) connection, reading), connection);
    }
    if (refusal == null) {
      return null;
    }
    refused.put(connection, refusal);
    return Outbound.failure(refusal);
  }

  /** What a thread is doing with a connection: connecting, or sending and awaiting the response. */
  private static final class Step {
    final Object connection;
    final boolean reading;

    Step(Object connection, boolean reading) {
      this.connection = connection;
      this.reading = reading;
    }
  }

  private final class View extends OutboundRequest {
    private final HttpURLConnection connection;
    private final URL url;
    private final boolean reading;

    View(HttpURLConnection connection, boolean reading) {
      this.connection = connection;
      this.url = connection.getURL();
      this.reading = reading;
    }

    /** A GET becomes a POST when its body is opened, which may be after it has connected. */
    @Override
    public String method() {
      String method = connection.getRequestMethod();
      return method.equals("GET") && connection.getDoOutput() && !reading ? "POST" : method;
    }

    @Override
    protected String rawHost() {
      return url.getHost();
    }

    @Override
    protected int port() {
      return url.getPort() < 0 ? url.getDefaultPort() : url.getPort();
    }

    @Override
    protected String rawPath() {
      return url.getPath();
    }

    @Override
    protected @Nullable String rawQuery() {
      return url.getQuery();
    }

    /** Not {@code getRequestProperty}, which hides {@code Authorization}. */
    @Override
    protected @Nullable String header(String name) {
      Object headers = mirror.field(connection, "requests");
      return headers == null ? null : mirror.text(headers, "findValue", name);
    }
  }
}
