package dev.ratelimit.hook.client;

import dev.ratelimit.gate.Caller;
import dev.ratelimit.gate.Deferral;
import dev.ratelimit.hook.Candidate;
import dev.ratelimit.hook.Member;
import dev.ratelimit.hook.Notes;
import dev.ratelimit.hook.Site;
import dev.ratelimit.hook.Toolkit;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Limits Apache HttpAsyncClient 4.1, in which a handler stands for one call. A request is gated as
 * the handler asks for a connection. A redirect or an answer to a challenge may stay on the
 * connection that it has, so it is gated when the response before it ends; unless it can go at
 * once, the connection goes back to the pool, and the handler asks for one again.
 */
final class Apache4AsyncHook extends AsyncClientHook {
  private static final String HANDLER = ".impl.nio.client.AbstractClientExchangeHandler";
  private static final String PROTOCOL = ".impl.nio.client.MainClientExec";

  private final ApacheMessages messages = new ApacheMessages(mirror);

  /** Follow-ups that have met the rules, until their handler asks for a connection. */
  private final Notes<Deferral> followUps = new Notes<>();

  private final Site connect = site((caller, self, none) -> connect(caller, self));
  private final Site end = site((caller, self, arguments) -> endAll(self, arguments));
  private final Site hear = site((caller, self, arguments) -> hear(self, argument(arguments, 0)));
  private final Site answered = site((caller, self, arguments) -> answered(arguments));

  Apache4AsyncHook(Toolkit kit) {
    super(kit, HANDLER, PROTOCOL);
  }

  @Override
  public boolean meet(Candidate type) {
    return super.meet(type) || type.shape().methodNames().contains("responseReceived");
  }

  @Override
  public @Nullable Site siteFor(Candidate type, Member method) {
    switch (method.name()) {
      case "requestConnection":
        return type.name().endsWith(HANDLER) ? connect : null;
      case "markCompleted":
      case "failed":
      case "cancel":
      case "close":
        return type.name().endsWith(HANDLER) ? end : null;
      case "responseReceived":
        return method.is("responseReceived", "Response") && type.descendsFrom(HANDLER)
            ? hear
            : null;
      case "responseCompleted":
        return type.name().endsWith(PROTOCOL) ? answered : null;
      default:
        return null;
    }
  }

  private @Nullable Object connect(Caller caller, Object handler) {
    if (isResumed(caller, handler)) {
      return null;
    }
    Deferral deferral = followUps.remove(handler);
    if (deferral == null) {
      deferral = meetRules(caller, handler);
    }
    if (deferral == null || goesNow(deferral, handler)) {
      return null;
    }
    return postpone(
        deferral,
        handler,
        new Pending() {
          @Override
          public boolean isOver() {
            return isClosed(handler);
          }

          @Override
          public void start() {
            mirror.call(handler, "requestConnection");
          }

          @Override
          public void fail(Exception cause) {
            mirror.call(handler, "failed", cause);
          }
        });
  }

  /** A follow-up that will not ask for a connection after all leaves its line. */
  private @Nullable Object endAll(Object handler, @Nullable Object[] arguments) {
    Deferral followUp = followUps.remove(handler);
    if (followUp != null && !followUp.isDecided()) {
      followUp.cancel();
      followUp.whenDecided(refusal -> followUp.admission().refund());
    }
    return end(handler, arguments);
  }

  /** Until the route is established, a response is the proxy's to a request for a tunnel. */
  private @Nullable Object hear(Object handler, Object response) {
    if ((Boolean) mirror.get(handler, "isRouteEstablished")) {
      outbound.report(handler, messages.responseOfVersion4(response));
    }
    return null;
  }

  private Object answered(@Nullable Object[] arguments) {
    Object state = argument(arguments, 0);
    Object handler = argument(arguments, 1);
    return kit.exit(
        null,
        (result, thrown) -> {
          if (thrown == null && mirror.call(state, "getFinalResponse") == null) {
            gateFollowUp(handler);
          }
        });
  }

  private void gateFollowUp(Object handler) {
    Object connection = mirror.call(handler, "getConnection");
    boolean staysOnConnection =
        connection != null
            && (Boolean) mirror.get(connection, "isOpen")
            && (Boolean) mirror.get(handler, "isRouteEstablished")
            && !((Future<?>) part(handler, "resultFuture")).isDone();
    Deferral deferral = staysOnConnection ? meetRules(Caller.current(), handler) : null;
    if (deferral == null || goesNow(deferral, handler)) {
      return;
    }
    followUps.put(handler, deferral);
    mirror.call(handler, "releaseConnection");
  }

  private @Nullable Deferral meetRules(Caller caller, Object handler) {
    Object current = mirror.call(handler, "getCurrentRequest");
    if (current == null || isClosed(handler)) {
      return null;
    }
    ClientRequest request =
        messages.ofVersion4(current, messages.targetOf(mirror.get(handler, "getRoute")));
    return request.opensTunnel() ? null : outbound.defer(caller, request, handler);
  }

  private boolean isClosed(Object handler) {
    return ((AtomicBoolean) part(handler, "closed")).get();
  }
}
