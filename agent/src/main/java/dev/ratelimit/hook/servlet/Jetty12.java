package dev.ratelimit.hook.servlet;

import dev.ratelimit.gate.Refusal;
import dev.ratelimit.hook.Candidate;
import dev.ratelimit.hook.Lineage;
import dev.ratelimit.hook.Member;
import dev.ratelimit.hook.Mirror;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Jetty 12, entered in its core: ahead of every handler, and of the servlet API of any age. */
final class Jetty12 implements Container {
  private static final String REQUEST = "jetty.server.Request";

  private final Mirror mirror;

  Jetty12(Mirror mirror) {
    this.mirror = mirror;
  }

  @Override
  public boolean mayConcern(Set<String> lineage) {
    return Lineage.hasEnding(lineage, Jetty9.SERVER);
  }

  @Override
  public List<String> methodNames() {
    return Arrays.asList("handle");
  }

  @Override
  public boolean isEntry(Candidate type, Member method) {
    return method.is("handle", REQUEST, ".Response", ".Callback")
        && type.descendsFrom(Jetty9.SERVER);
  }

  @Override
  public @Nullable Exchange open(Object server, @Nullable Object[] arguments) {
    // A server whose handlers all promise not to block may run them on its selector's thread.
    boolean mayWait = "BLOCKING".equals(mirror.text(server, "getInvocationType"));
    return mayWait ? new CoreExchange(mirror, arguments) : null;
  }

  private static final class CoreExchange extends Exchange {
    private final Object callback;
    private final CompletableFuture<Boolean> over = new CompletableFuture<>();

    CoreExchange(Mirror mirror, @Nullable Object[] arguments) {
      super(mirror, Container.argument(arguments, 0), Container.argument(arguments, 1));
      this.callback = Container.argument(arguments, 2);
    }

    @Override
    View view() {
      // Customizers change nothing in place: they wrap.
      Object sent = request;
      while (mirror.has(sent, "getWrapped")) {
        sent = mirror.get(sent, "getWrapped");
      }
      return new CoreView(mirror, sent);
    }

    @Override
    Object reject(Refusal refusal) {
      Rejection rejection = new Rejection(refusal);

      mirror.call(response, "setStatus", rejection.status);
      rejection.headers().forEach(this::setHeader);
      setHeader("Content-Type", rejection.contentType);
      if (!(Boolean) mirror.get(request, "consumeAvailable")) {
        // Jetty does not wait for the rest of a body, so the client must not reuse the connection.
        setHeader("Connection", "close");
      }
      try {
        mirror.call(response, "write", true, ByteBuffer.wrap(rejection.body()), callback);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return true;
    }

    @Override
    void setHeader(String name, String value) {
      mirror.call(mirror.get(response, "getHeaders"), "put", name, value);
    }

    @Override
    @Nullable String responseHeader(String name) {
      return mirror.text(mirror.get(response, "getHeaders"), "get", name);
    }

    @Override
    void watch(Runnable lastLook) {
      Consumer<Throwable> listener =
          lostConnection -> {
            lastLook.run();
            over.complete(true);
          };
      for (Class<?> type : Lineage.of(request.getClass())) {
        if (type.getName().endsWith(REQUEST)) {
          try {
            type.getMethod("addCompletionListener", type, Consumer.class)
                .invoke(null, request, listener);
          } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
          }
        }
      }
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Nothing follows the action.
    void whenOver(Runnable action) {
      over.thenRun(action);
    }
  }

  private static final class CoreView extends View {
    CoreView(Mirror mirror, Object request) {
      super(mirror, request);
    }

    @Override
    protected String rawPath() {
      String path = fromUri("getPath");
      return path == null ? "/" : path;
    }

    @Override
    protected @Nullable String rawQuery() {
      return fromUri("getQuery");
    }

    @Override
    protected @Nullable String rawHost() {
      return fromUri("getHost");
    }

    @Override
    protected List<String> headers(String name) {
      return listOf(mirror.call(mirror.get(request, "getHeaders"), "getValues", name));
    }

    @Override
    protected @Nullable String peer() {
      Object connection = mirror.get(request, "getConnectionMetaData");
      return addressOf(mirror.call(connection, "getRemoteSocketAddress"));
    }

    private @Nullable String fromUri(String getter) {
      return mirror.text(mirror.get(request, "getHttpURI"), getter);
    }
  }
}
