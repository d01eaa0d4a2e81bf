package dev.ratelimit.hook.client;

import dev.ratelimit.gate.Caller;
import dev.ratelimit.gate.Deferral;
import dev.ratelimit.hook.Candidate;
import dev.ratelimit.hook.Ending;
import dev.ratelimit.hook.Lineage;
import dev.ratelimit.hook.Member;
import dev.ratelimit.hook.Site;
import dev.ratelimit.hook.Toolkit;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Limits the asynchronous API of Apache HttpClient 5. Redirects, challenges and retries all come
 * down the chain to {@code AsyncConnectExec}, which leases the connection. A request ends with the
 * future of its call.
 */
final class Apache5AsyncHook extends AsyncClientHook {
  private static final String CONNECT = ".impl.async.AsyncConnectExec";
  private static final String FUTURE = ".concurrent.ComplexFuture";
  private static final String CALLBACK = ".async.AsyncExecCallback";

  private final ApacheMessages messages = new ApacheMessages(mirror);
  private final Site connect = site(this::connect);
  private final Site end = site((caller, self, arguments) -> end(self, new Object[0]));

  Apache5AsyncHook(Toolkit kit) {
    super(kit, CONNECT, FUTURE);
  }

  @Override
  public @Nullable Site siteFor(Candidate type, Member method) {
    switch (method.name()) {
      case "execute":
        return type.name().endsWith(CONNECT) ? connect : null;
      case "completed":
      case "failed":
      case "cancel":
        return type.name().endsWith(FUTURE) ? end : null;
      default:
        return null;
    }
  }

  private @Nullable Object connect(Caller caller, Object step, @Nullable Object[] arguments) {
    Object scope = argument(arguments, 2);
    Object future = part(scope, "cancellableDependency");
    if (isResumed(caller, future) || isDone(future)) {
      return overhear(future, arguments);
    }
    ClientRequest request =
        messages.ofVersion5(
            argument(arguments, 0), messages.targetOf(part(scope, "route")), arguments[3]);
    Deferral deferral = outbound.defer(caller, request, future);
    if (deferral == null || goesNow(deferral, future)) {
      return overhear(future, arguments);
    }
    return postpone(
        deferral,
        future,
        new Pending() {
          @Override
          public boolean isOver() {
            return isDone(future);
          }

          @Override
          public void start() {
            mirror.call(step, "execute", arguments);
          }

          @Override
          public void fail(Exception cause) {
            // A follow-up may still have its connection, which a failure would discard.
            mirror.call(part(scope, "execRuntime"), "releaseEndpoint");
            mirror.call(argument(arguments, 4), "failed", cause);
          }
        });
  }

  /** Lets the request go, with a callback that tells the rules of its response before all else. */
  private @Nullable Object overhear(Object future, @Nullable Object[] arguments) {
    if (!outbound.isHeld(future)) {
      return null;
    }
    Object callback = argument(arguments, 4);
    InvocationHandler handler =
        (proxy, method, values) -> {
          kit.inCallback(() -> hear(future, method.getName(), values));
          try {
            return method.invoke(callback, values);
          } catch (InvocationTargetException e) {
            throw e.getTargetException();
          }
        };
    for (Class<?> type : Lineage.of(callback.getClass())) {
      if (type.getName().endsWith(CALLBACK)) {
        arguments[4] =
            Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler);
      }
    }
    return null;
  }

  private void hear(Object future, String event, Object[] values) {
    if (event.equals("handleResponse")) {
      outbound.report(future, messages.responseOfVersion5(values[0]));
    } else if (event.equals("failed")) {
      outbound.report(future, new Ending(null, (Throwable) values[0]));
    }
  }

  private static boolean isDone(Object future) {
    return future instanceof Future && ((Future<?>) future).isDone();
  }
}
