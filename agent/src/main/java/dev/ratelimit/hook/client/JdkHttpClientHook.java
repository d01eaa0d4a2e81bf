package dev.ratelimit.hook.client;

import dev.ratelimit.gate.Caller;
import dev.ratelimit.gate.Deferral;
import dev.ratelimit.gate.Refusal;
import dev.ratelimit.gate.Visit;
import dev.ratelimit.hook.Candidate;
import dev.ratelimit.hook.Member;
import dev.ratelimit.hook.Notes;
import dev.ratelimit.hook.Site;
import dev.ratelimit.hook.Toolkit;
import dev.ratelimit.rule.Rule;
import java.net.URI;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Limits {@code java.net.http}. A {@code MultiExchange} is one call of the application, and makes
 * an {@code Exchange} for each request sent. A delayed exchange gets a future at once and is
 * started later; {@code send} waits on that future as it does on the network.
 */
final class JdkHttpClientHook extends ClientHook {
  private static final String EXCHANGE = "jdk.internal.net.http.Exchange";
  private static final String CALL = "jdk.internal.net.http.MultiExchange";

  private final Notes<Deferral> delayed = new Notes<>();
  private final Site send = site((caller, self, none) -> send(caller, self));
  private final Site cancel = site((caller, self, cause) -> cancel(self));
  private final Site call = site((caller, self, executor) -> releaseAtEndOf(self));

  JdkHttpClientHook(Toolkit kit) {
    super(kit);
  }

  @Override
  public boolean mayConcern(Class<?> loaded, Set<String> lineage) {
    return lineage.contains(EXCHANGE) || lineage.contains(CALL);
  }

  @Override
  public @Nullable Site siteFor(Candidate type, Member method) {
    if (type.name().equals(CALL)) {
      return method.name().equals("responseAsync") ? call : null;
    }
    if (!type.name().equals(EXCHANGE)) {
      return null;
    }
    if (method.is("responseAsync")) {
      return send;
    }
    return method.name().equals("cancel") ? cancel : null;
  }

  private @Nullable Object send(Caller caller, Object exchange) {
    Resumed resumed = caller.inside(Resumed.class);
    if (resumed != null && resumed.exchange == exchange) {
      return null;
    }
    Object owner = Objects.requireNonNull(mirror.field(exchange, "multi"));
    Deferral deferral = outbound.defer(caller, new View(mirror.get(exchange, "request")), owner);
    if (deferral == null) {
      return null;
    }
    CompletableFuture<Object> response = new CompletableFuture<>();
    if (deferral.isDecided()) {
      Refusal refusal = deferral.decision();
      if (refusal == null) {
        outbound.hold(owner, deferral.admission());
        return null;
      }
      response.completeExceptionally(Outbound.failure(refusal));
    } else {
      delayed.put(exchange, deferral);
      deferral.whenDecided(
          refusal -> {
            delayed.remove(exchange);
            if (refusal == null) {
              outbound.hold(owner, deferral.admission());
              resume(exchange, owner, response);
            } else {
              response.completeExceptionally(Outbound.failure(refusal));
            }
          });
    }
    return (Supplier<?>) () -> response;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The outcome goes to the response.
  private void resume(Object exchange, Object owner, CompletableFuture<Object> response) {
    Visit visit = kit.gate.begin(Caller.current(), new Resumed(exchange));
    try {
      ((CompletableFuture<?>) mirror.get(exchange, "responseAsync"))
          .whenComplete(
              (head, failure) -> {
                if (failure == null) {
                  response.complete(head);
                } else {
                  // The call may have ended already, by a cancellation that came just too late.
                  outbound.release(owner);
                  response.completeExceptionally(failure);
                }
              });
    } catch (RuntimeException | Error failure) {
      response.completeExceptionally(failure);
    } finally {
      visit.end();
    }
  }

  private @Nullable Object cancel(Object exchange) {
    Deferral deferral = delayed.get(exchange);
    if (deferral != null) {
      deferral.cancel();
    }
    return null;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The application has the future itself.
  private Object releaseAtEndOf(Object owner) {
    return kit.exit(
        null,
        (response, thrown) -> {
          if (response != null) {
            ((CompletableFuture<?>) response)
                .whenComplete((result, failure) -> outbound.release(owner));
          }
        });
  }

  /** Marks the thread that starts an exchange whose wait is over. */
  private static final class Resumed {
    final Object exchange;

    Resumed(Object exchange) {
      this.exchange = exchange;
    }
  }

  private final class View extends UriRequest {
    private final Object request;

    View(Object request) {
      super((URI) mirror.get(request, "uri"));
      this.request = request;
    }

    @Override
    public String method() {
      return (String) mirror.get(request, "method");
    }

    @Override
    protected @Nullable String header(String name) {
      Object value = mirror.get(mirror.get(request, "headers"), "firstValue", name);
      return (String) ((Optional<?>) value).orElse(null);
    }

    @Override
    public long timeout() {
      Duration timeout = (Duration) ((Optional<?>) mirror.get(request, "timeout")).orElse(null);
      return timeout == null || timeout.toDays() > 365 ? Rule.FOREVER : timeout.toNanos();
    }
  }
}
