package dev.ratelimit.hook.client;

import dev.ratelimit.hook.Mirror;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the requests of Apache's clients. A host is an {@code HttpHost} of either version. */
final class ApacheMessages {
  private final Mirror mirror;

  ApacheMessages(Mirror mirror) {
    this.mirror = mirror;
  }

  ClientRequest ofVersion4(Object request, Object host) {
    Object line = mirror.get(request, "getRequestLine");
    return describe(mirror.get(line, "getMethod"), name -> header(request, name), host)
        .at(mirror.text(line, "getUri"));
  }

  /** Describes a request that has the rest of a chain before it, if any. */
  ClientRequest ofVersion5(Object request, Object host, @Nullable Object chain) {
    Function<String, @Nullable String> headers =
        name -> {
          String own = header(request, name);
          return own != null ? own : defaultHeader(chain, name);
        };
    return describe(mirror.get(request, "getMethod"), headers, host)
        .at(mirror.text(request, "getPath"));
  }

  ClientResponse responseOfVersion4(Object response) {
    Object status = mirror.get(mirror.get(response, "getStatusLine"), "getStatusCode");
    return new ClientResponse(status, name -> header(response, name));
  }

  ClientResponse responseOfVersion5(Object response) {
    return new ClientResponse(mirror.get(response, "getCode"), name -> header(response, name));
  }

  /** Returns the host at the far end of a route, past any proxy. */
  Object targetOf(Object route) {
    return mirror.get(route, "getTargetHost");
  }

  @Nullable String valueOf(@Nullable Object header) {
    return header == null ? null : mirror.text(header, "getValue");
  }

  private @Nullable String header(Object message, String name) {
    return valueOf(mirror.call(message, "getFirstHeader", name));
  }

  /**
   * Later releases of version 5 add a client's default headers in the last step of the chain, after
   * the lease. The chain is a method reference, bound to the next of a linked list of steps.
   */
  private @Nullable String defaultHeader(@Nullable Object chain, String name) {
    for (Object step = follow(chain, "arg$1"); step != null; step = follow(step, "next")) {
      Object processor = follow(follow(step, "handler"), "httpProcessor");
      Object[] interceptors = (Object[]) follow(processor, "requestInterceptors");
      for (int i = 0; interceptors != null && i < interceptors.length; i++) {
        String value = valueAmong(follow(interceptors[i], "defaultHeaders"), name);
        if (value != null) {
          return value;
        }
      }
    }
    return null;
  }

  private @Nullable String valueAmong(@Nullable Object headers, String name) {
    if (headers instanceof Iterable) {
      for (Object header : (Iterable<?>) headers) {
        if (name.equalsIgnoreCase(mirror.text(header, "getName"))) {
          return valueOf(header);
        }
      }
    }
    return null;
  }

  private @Nullable Object follow(@Nullable Object from, String field) {
    return from == null ? null : mirror.fieldIfAny(from, field);
  }

  private ClientRequest describe(
      Object method, Function<String, @Nullable String> headers, Object host) {
    return new ClientRequest(method, headers)
        .to(
            mirror.get(host, "getSchemeName"),
            mirror.get(host, "getHostName"),
            mirror.get(host, "getPort"));
  }
}
