package dev.ratelimit.hook.client;

import dev.ratelimit.gate.Caller;
import dev.ratelimit.hook.Candidate;
import dev.ratelimit.hook.Member;
import dev.ratelimit.hook.Site;
import dev.ratelimit.hook.Toolkit;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Limits Apache HttpClient 4. The loop of a built client answers challenges, and is entered anew
 * for a redirect or a retry. That of the older {@code DefaultHttpClient} does all three. A request
 * ends when its connection is released.
 */
final class Apache4Hook extends LoopingClientHook {
  private static final String MAIN = ".impl.execchain.MainClientExec";
  private static final String MINIMAL = ".impl.execchain.MinimalClientExec";
  private static final String DIRECTOR = ".impl.client.DefaultRequestDirector";
  private static final String WRITER = ".protocol.HttpRequestExecutor";
  private static final String LEASE = ".conn.ConnectionReleaseTrigger";
  private static final String ABORTABLE = ".client.methods.AbortableHttpRequest";
  private static final Set<String> IN_SUBCLASSES =
      new HashSet<>(Arrays.asList("releaseConnection", "abortConnection", "abort"));

  private final ApacheMessages messages = new ApacheMessages(mirror);
  private final Site execute = site((caller, self, arguments) -> execute(caller, arguments));
  private final Site direct = site(this::direct);
  private final Site write =
      site(
          (caller, self, arguments) ->
              write(caller, () -> written(arguments), messages::responseOfVersion4));

  Apache4Hook(Toolkit kit) {
    super(kit, MAIN, MINIMAL, DIRECTOR, WRITER, LEASE, ABORTABLE);
  }

  @Override
  public boolean meet(Candidate type) {
    return super.meet(type) || type.shape().declaresAny(IN_SUBCLASSES);
  }

  @Override
  public @Nullable Site siteFor(Candidate type, Member method) {
    switch (method.name()) {
      case "execute":
        return executeSite(type.name(), method);
      case "releaseConnection":
      case "abortConnection":
        return type.descendsFrom(LEASE) ? release : null;
      case "abort":
        return method.is("abort") && type.descendsFrom(ABORTABLE) ? abort : null;
      default:
        return null;
    }
  }

  private @Nullable Site executeSite(String type, Member method) {
    if (type.endsWith(MAIN) || type.endsWith(MINIMAL)) {
      return method.is("execute", "Route", "Wrapper", "Context", "Aware") ? execute : null;
    }
    if (type.endsWith(DIRECTOR)) {
      return method.is("execute", "Host", "Request", "Context") ? direct : null;
    }
    return type.endsWith(WRITER) && method.is("execute", "Request", "Connection", "Context")
        ? write
        : null;
  }

  private @Nullable Object execute(Caller caller, @Nullable Object[] arguments) {
    Object request = argument(arguments, 1);
    Object abortable = arguments[3];
    if (isAborted(abortable)) {
      return null;
    }
    return beginLoop(
        caller,
        messages.ofVersion4(request, messages.targetOf(argument(arguments, 0))),
        request,
        abortable,
        (response, none) ->
            passOn(request, response == null ? null : mirror.field(response, "connHolder")));
  }

  private @Nullable Object direct(Caller caller, Object director, @Nullable Object[] arguments) {
    Object host = arguments[0];
    Object request = argument(arguments, 1);
    if (isAborted(request)) {
      return null;
    }
    return beginLoop(
        caller,
        host == null ? null : messages.ofVersion4(request, host),
        director,
        request,
        (response, none) -> passOn(director, mirror.field(director, "managedConn")));
  }

  private ClientRequest written(@Nullable Object[] arguments) {
    Object host = mirror.get(argument(arguments, 2), "getAttribute", "http.target_host");
    return messages.ofVersion4(argument(arguments, 0), host);
  }

  /** A response without a body has no lease any more. */
  private void passOn(Object owner, @Nullable Object lease) {
    if (lease == null) {
      outbound.release(owner);
    } else {
      outbound.transfer(owner, lease);
    }
  }
}
