package dev.ratelimit.hook.client;

import dev.ratelimit.gate.Caller;
import dev.ratelimit.hook.Candidate;
import dev.ratelimit.hook.Lineage;
import dev.ratelimit.hook.Member;
import dev.ratelimit.hook.Site;
import dev.ratelimit.hook.Toolkit;
import org.jspecify.annotations.Nullable;

/**
 * Limits Commons HttpClient 3, whose loop covers redirects, challenges and retries. A request ends
 * when its connection is released. The simple connection manager lets applications leave that to
 * the next request, so there a request ends with the head of its response.
 */
final class CommonsHttpClientHook extends LoopingClientHook {
  private static final String DIRECTOR = ".httpclient.HttpMethodDirector";
  private static final String METHOD = ".httpclient.HttpMethodBase";
  private static final String SIMPLE_MANAGER = ".httpclient.SimpleHttpConnectionManager";

  private final ApacheMessages messages = new ApacheMessages(mirror);
  private final Site direct = site(this::direct);
  private final Site write =
      site(
          (caller, self, arguments) ->
              write(
                  caller,
                  () -> describe(self, argument(arguments, 1)),
                  status -> responseOf(self, status)));

  CommonsHttpClientHook(Toolkit kit) {
    super(kit, DIRECTOR, METHOD);
  }

  @Override
  public @Nullable Site siteFor(Candidate type, Member method) {
    switch (method.name()) {
      case "executeMethod":
        return type.name().endsWith(DIRECTOR) ? direct : null;
      case "execute":
        return type.name().endsWith(METHOD) ? write : null;
      case "ensureConnectionRelease":
        return type.name().endsWith(METHOD) ? release : null;
      case "abort":
        return type.name().endsWith(METHOD) ? abort : null;
      default:
        return null;
    }
  }

  private Object direct(Caller caller, Object director, @Nullable Object[] arguments) {
    Object method = argument(arguments, 0);
    Object server = part(director, "hostConfiguration");
    return beginLoop(
        caller,
        mirror.call(server, "getHost") == null ? null : describe(method, server),
        method,
        method,
        (result, none) -> {
          Class<?> manager = part(director, "connectionManager").getClass();
          if (Lineage.hasEnding(Lineage.namesOf(manager), SIMPLE_MANAGER)) {
            outbound.release(method);
          }
        });
  }

  private ClientResponse responseOf(Object method, Object status) {
    return new ClientResponse(
        status, name -> messages.valueOf(mirror.call(method, "getResponseHeader", name)));
  }

  /** The server is a host configuration or a connection, which have the same getters. */
  private ClientRequest describe(Object method, Object server) {
    return new ClientRequest(
            mirror.get(method, "getName"),
            name -> messages.valueOf(mirror.call(method, "getRequestHeader", name)))
        .to(
            mirror.get(mirror.get(server, "getProtocol"), "getScheme"),
            mirror.get(server, "getHost"),
            mirror.get(server, "getPort"))
        .at(mirror.text(method, "getPath"), mirror.text(method, "getQueryString"));
  }
}
