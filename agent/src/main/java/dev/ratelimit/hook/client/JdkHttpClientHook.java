package dev.ratelimit.hook.client;

import dev.ratelimit.gate.Caller;
import dev.ratelimit.gate.Deferral;
import dev.ratelimit.hook.Candidate;
import dev.ratelimit.hook.Ending;
import dev.ratelimit.hook.Member;
import dev.ratelimit.hook.Site;
import dev.ratelimit.hook.Toolkit;
import dev.ratelimit.rule.Outcome;
import java.net.URI;
import java.time.Duration;
import java.util.Collection;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Limits {@code java.net.http}. A {@code MultiExchange} is one call of the application, and makes
 * an {@code Exchange} for each request sent. A delayed exchange gets a future at once and is
 * started later; {@code send} waits on that future as it does on the network.
 *
 * <p>A request ends when the application gets its response, or, if the body of that is an {@code
 * InputStream}, when all of it has come or it is closed.
 */
final class JdkHttpClientHook extends AsyncClientHook {
  private static final String EXCHANGE = "jdk.internal.net.http.Exchange";
  private static final String CALL = "jdk.internal.net.http.MultiExchange";
  private static final String BODY =
      "jdk.internal.net.http.ResponseSubscribers$HttpResponseInputStream";

  private final Site send = site((caller, self, none) -> send(caller, self));
  private final Site cancel = site((caller, self, cause) -> end(part(self, "multi"), cause));
  private final Site call = site((caller, self, executor) -> releaseBeforeAnswering(self));
  private final Site endOfBody = site((caller, self, any) -> releaseAround(self));

  JdkHttpClientHook(Toolkit kit) {
    super(kit, EXCHANGE, CALL, BODY);
  }

  @Override
  public @Nullable Site siteFor(Candidate type, Member method) {
    String name = method.name();
    switch (type.name()) {
      case EXCHANGE:
        return method.is("responseAsync") ? send : name.equals("cancel") ? cancel : null;
      case CALL:
        return name.equals("responseAsync") ? call : null;
      case BODY:
        return name.equals("onComplete") || name.equals("onError") || name.equals("close")
            ? endOfBody
            : null;
      default:
        return null;
    }
  }

  private @Nullable Object send(Caller caller, Object exchange) {
    Object owner = part(exchange, "multi");
    if (isResumed(caller, owner)) {
      return reportBeforeGoingOn(owner);
    }
    Deferral deferral = outbound.defer(caller, describe(mirror.get(exchange, "request")), owner);
    return deferral == null || goesNow(deferral, owner)
        ? reportBeforeGoingOn(owner)
        : postpone(deferral, owner, new PendingExchange(exchange, owner));
  }

  /** Gives the client a future that depends on the report, so that no follow-up overtakes it. */
  private @Nullable BiFunction<@Nullable Object, @Nullable Throwable, @Nullable Object>
      reportBeforeGoingOn(Object owner) {
    if (!outbound.isHeld(owner)) {
      return null;
    }
    return (future, thrown) ->
        future == null
            ? null
            : ((CompletableFuture<?>) future)
                .whenComplete(
                    (head, failure) ->
                        kit.inCallback(() -> outbound.report(owner, outcomeOf(head, failure))));
  }

  private Outcome outcomeOf(@Nullable Object head, @Nullable Throwable failure) {
    return head == null
        ? new Ending(null, failure)
        : new ClientResponse(mirror.get(head, "statusCode"), name -> header(head, name));
  }

  private ClientRequest describe(Object request) {
    URI uri = (URI) mirror.get(request, "uri");
    Duration timeout = (Duration) ((Optional<?>) mirror.get(request, "timeout")).orElse(null);
    return new ClientRequest(mirror.get(request, "method"), name -> header(request, name))
        .to(uri.getScheme(), String.valueOf(uri.getHost()), uri.getPort())
        .at(uri.getRawPath(), uri.getRawQuery())
        .within(timeout == null || timeout.toDays() > 365 ? 0 : timeout.toNanos());
  }

  private @Nullable String header(Object message, String name) {
    Object value = mirror.get(mirror.get(message, "headers"), "firstValue", name);
    return (String) ((Optional<?>) value).orElse(null);
  }

  /**
   * Gives the application a future that depends on the release. On the same future its own stages
   * would run first, and a request that they send would find the permit still taken.
   */
  private BiFunction<@Nullable Object, @Nullable Throwable, @Nullable Object>
      releaseBeforeAnswering(Object owner) {
    return (future, thrown) ->
        future == null
            ? null
            : ((CompletableFuture<?>) future)
                .whenComplete((response, failure) -> kit.inCallback(() -> finish(owner, response)));
  }

  private void finish(Object owner, @Nullable Object response) {
    Object body = response == null ? null : mirror.call(response, "body");
    if (body == null || !body.getClass().getName().equals(BODY)) {
      outbound.release(owner);
    } else if (outbound.transfer(owner, body) && hasEnded(body)) {
      outbound.release(body);
    }
  }

  private boolean hasEnded(Object body) {
    Object last = part(body, "LAST_LIST");
    return mirror.field(body, "failed") != null
        || ((Collection<?>) part(body, "buffers")).stream().anyMatch(chunk -> chunk == last);
  }

  /** Before, so that no reader sees the end first; after, in case the permit came in between. */
  private Object releaseAround(Object body) {
    outbound.release(body);
    return kit.exit(null, (result, thrown) -> outbound.release(body));
  }

  private final class PendingExchange implements Pending {
    private final Object exchange;
    private final Object owner;
    private final CompletableFuture<Object> response = new CompletableFuture<>();

    PendingExchange(Object exchange, Object owner) {
      this.exchange = exchange;
      this.owner = owner;
    }

    @Override
    public boolean isOver() {
      return isSet(owner, "cancelled");
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The outcome goes to the response.
    public void start() {
      restartConnectTimeout();
      ((CompletableFuture<?>) mirror.get(exchange, "responseAsync"))
          .whenComplete(
              (head, failure) -> {
                if (failure == null) {
                  response.complete(head);
                } else {
                  response.completeExceptionally(failure);
                }
              });
    }

    /** It runs from the call's first connection, so a delayed redirect would find it spent. */
    private void restartConnectTimeout() {
      Object timeout = mirror.fieldIfAny(owner, "connectTimeout");
      if (timeout != null) {
        mirror.call(timeout, "reset");
      }
    }

    @Override
    public void fail(Exception cause) {
      response.completeExceptionally(cause);
    }

    @Override
    public CompletableFuture<Object> result() {
      return response;
    }
  }
}
