package dev.ratelimit.hook.servlet;

import dev.ratelimit.hook.Candidate;
import dev.ratelimit.hook.Lineage;
import dev.ratelimit.hook.Member;
import dev.ratelimit.hook.Mirror;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Undertow, and so WildFly, entered where a deployment first has a request on a worker thread. */
final class Undertow implements Container {
  private static final String ENTRY = "undertow.servlet.handlers.ServletInitialHandler";
  private static final String X_FORWARDED = "undertow.server.handlers.ProxyPeerAddressHandler";
  private static final String FORWARDED = "undertow.server.handlers.ForwardedHandler";

  private final Mirror mirror;

  Undertow(Mirror mirror) {
    this.mirror = mirror;
  }

  @Override
  public boolean mayConcern(Set<String> lineage) {
    return Lineage.hasEnding(lineage, ENTRY, X_FORWARDED, FORWARDED);
  }

  @Override
  public List<String> methodNames() {
    return Arrays.asList("handleFirstRequest", "handleRequest");
  }

  @Override
  public boolean isEntry(Candidate type, Member method) {
    return method.is("handleFirstRequest", ".HttpServerExchange", ".ServletRequestContext")
        && type.name().endsWith(ENTRY);
  }

  @Override
  public Exchange open(Object handler, @Nullable Object[] arguments) {
    return new WorkerExchange(Container.argument(arguments, 0), Container.argument(arguments, 1));
  }

  @Override
  public boolean isRewriter(Candidate type, Member method) {
    return method.is("handleRequest", ".HttpServerExchange")
        && (type.name().endsWith(X_FORWARDED) || type.name().endsWith(FORWARDED));
  }

  @Override
  public void keepHost(@Nullable Object[] arguments) {
    Object exchange = Container.argument(arguments, 0);
    Map<String, String> attributes = attributesOf(exchange);
    if (attributes == null) {
      attributes = new HashMap<>();
      mirror.call(exchange, "putAttachment", attributesKey(exchange), attributes);
    }
    String header = mirror.text(mirror.get(exchange, "getRequestHeaders"), "getFirst", "Host");
    if (header != null) {
      attributes.putIfAbsent(RestoredView.HOST_HEADER, header);
      attributes.putIfAbsent(RestoredView.HOST, mirror.get(exchange, "getHostName").toString());
    }
  }

  @SuppressWarnings("unchecked") // The attachment's key declares this type.
  private @Nullable Map<String, String> attributesOf(Object exchange) {
    return (Map<String, String>) mirror.call(exchange, "getAttachment", attributesKey(exchange));
  }

  private @Nullable Object attributesKey(Object exchange) {
    return mirror.field(exchange, "REQUEST_ATTRIBUTES");
  }

  /** Undertow's requests stop calling themselves asynchronous before they are over. */
  private final class WorkerExchange extends ServletExchange {
    private final Object exchange;
    private final CompletableFuture<Boolean> over = new CompletableFuture<>();

    WorkerExchange(Object exchange, Object context) {
      super(
          Undertow.this.mirror,
          Undertow.this.mirror.get(context, "getOriginalRequest"),
          Undertow.this.mirror.get(context, "getOriginalResponse"));
      this.exchange = exchange;
    }

    @Override
    View view() {
      return new RestoredView(
          mirror,
          request,
          () -> mirror.call(mirror.get(exchange, "getConnection"), "getPeerAddress"),
          this::note);
    }

    @Override
    void watch(Runnable lastLook) {
      if ((Boolean) mirror.get(exchange, "isComplete")) {
        over.complete(true);
      } else {
        listen(exchange, "addExchangeCompleteListener", this::completed);
      }
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Nothing follows the action.
    void whenOver(Runnable action) {
      if (mirror.call(request, "getAsyncContextInternal") == null) {
        action.run();
      } else {
        over.thenRun(action);
      }
    }

    private void completed(Object listener, Method event, Object[] arguments) {
      over.complete(true);
      mirror.call(arguments[1], "proceed");
    }

    private @Nullable String note(String name) {
      Map<String, String> attributes = attributesOf(exchange);
      return attributes == null ? null : attributes.get(name);
    }
  }
}
