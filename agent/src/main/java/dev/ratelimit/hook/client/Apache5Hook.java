package dev.ratelimit.hook.client;

import dev.ratelimit.gate.Caller;
import dev.ratelimit.hook.Candidate;
import dev.ratelimit.hook.Exit;
import dev.ratelimit.hook.Member;
import dev.ratelimit.hook.Site;
import dev.ratelimit.hook.Toolkit;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Limits the classic API of Apache HttpClient 5. Redirects, challenges and retries all come down
 * the chain to {@code ConnectExec}, which leases the connection. A request ends when that is
 * released; one of the minimal client, which has no chain, with the head of its response.
 */
final class Apache5Hook extends ClientHook {
  private static final String CONNECT = ".impl.classic.ConnectExec";
  private static final String MINIMAL = ".impl.classic.MinimalHttpClient";
  private static final String RUNTIME = ".impl.classic.InternalExecRuntime";
  private static final String REQUEST = ".classic.methods.HttpUriRequestBase";

  private final ApacheMessages messages = new ApacheMessages(mirror);
  private final Site connect = site((caller, self, arguments) -> connect(caller, arguments));
  private final Site minimal = site((caller, self, arguments) -> minimal(caller, arguments));

  Apache5Hook(Toolkit kit) {
    super(kit, CONNECT, MINIMAL, RUNTIME, REQUEST);
  }

  @Override
  public @Nullable Site siteFor(Candidate type, Member method) {
    String name = type.name();
    switch (method.name()) {
      case "execute":
        return name.endsWith(CONNECT) ? connect : null;
      case "doExecute":
        return name.endsWith(MINIMAL) ? minimal : null;
      case "releaseEndpoint":
      case "discardEndpoint":
        return name.endsWith(RUNTIME) ? release : null;
      case "cancel":
        return name.endsWith(REQUEST) ? abort : null;
      default:
        return null;
    }
  }

  private @Nullable Object connect(Caller caller, @Nullable Object[] arguments) {
    Object scope = argument(arguments, 1);
    Object runtime = part(scope, "execRuntime");
    Object cancellable = mirror.field(runtime, "cancellableDependency");
    if (isCancelled(cancellable)) {
      return null;
    }
    ClientRequest request =
        messages.ofVersion5(
            argument(arguments, 0), messages.targetOf(part(scope, "route")), arguments[2]);
    IOException failure = outbound.admit(caller, request, runtime, cancellable).failure;
    if (failure == null) {
      return hear(runtime, cancellable, false);
    }
    // After a challenge it still has its connection, which a failure would discard.
    mirror.call(runtime, "releaseEndpoint");
    return failure;
  }

  private @Nullable Object minimal(Caller caller, @Nullable Object[] arguments) {
    Object host = arguments[0];
    Object request = arguments[1];
    if (host == null || request == null) {
      return null;
    }
    IOException failure =
        outbound.admit(caller, messages.ofVersion5(request, host, null), request, request).failure;
    return failure != null ? failure : hear(request, request, true);
  }

  private Exit hear(Object owner, @Nullable Object cancellable, boolean endsWithHead) {
    Exit.Listener hearing = outbound.hearing(owner, messages::responseOfVersion5);
    return kit.exit(
        null,
        (response, thrown) -> {
          if (endsWithHead || thrown != null) {
            outbound.release(owner);
          }
          hearing.ended(response, isCancelled(cancellable) ? null : thrown);
        });
  }

  private boolean isCancelled(@Nullable Object request) {
    return request != null && Boolean.TRUE.equals(mirror.callIfAny(request, "isCancelled"));
  }
}
