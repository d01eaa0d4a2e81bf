package dev.ratelimit.hook.client;

import dev.ratelimit.hook.Mirror;
import org.jspecify.annotations.Nullable;

/** Reads the requests of Apache's clients. A host is an {@code HttpHost} of either version. */
final class ApacheMessages {
  private final Mirror mirror;

  ApacheMessages(Mirror mirror) {
    this.mirror = mirror;
  }

  ClientRequest ofVersion4(Object request, Object host) {
    Object line = mirror.get(request, "getRequestLine");
    return describe(mirror.get(line, "getMethod"), request, host).at(mirror.text(line, "getUri"));
  }

  ClientRequest ofVersion5(Object request, Object host) {
    return describe(mirror.get(request, "getMethod"), request, host)
        .at(mirror.text(request, "getPath"));
  }

  /** Returns the host at the far end of a route, past any proxy. */
  Object targetOf(Object route) {
    return mirror.get(route, "getTargetHost");
  }

  @Nullable String valueOf(@Nullable Object header) {
    return header == null ? null : mirror.text(header, "getValue");
  }

  private ClientRequest describe(Object method, Object request, Object host) {
    return new ClientRequest(method, name -> valueOf(mirror.call(request, "getFirstHeader", name)))
        .to(
            mirror.get(host, "getSchemeName"),
            mirror.get(host, "getHostName"),
            mirror.get(host, "getPort"));
  }
}
