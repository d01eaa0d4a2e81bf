package dev.ratelimit.hook.servlet;

import dev.ratelimit.hook.Mirror;
import dev.ratelimit.kind.httpserver.InboundRequest;
import java.security.Principal;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An {@code HttpServletRequest} of any package. It never touches the body or the parameters. */
final class ServletView extends InboundRequest {
  private final Mirror mirror;
  private final Object request;
  private @Nullable String user;

  ServletView(Mirror mirror, Object request) {
    this.mirror = mirror;
    this.request = request;
  }

  /** Takes the user from a request that security may have wrapped, and says if there is one. */
  boolean learnUserFrom(Object wrapped) {
    Object principal =
        mirror.has(wrapped, "getUserPrincipal") ? mirror.call(wrapped, "getUserPrincipal") : null;
    user = principal == null ? null : ((Principal) principal).getName();
    return user != null;
  }

  @Override
  public String method() {
    return String.valueOf(mirror.text(request, "getMethod"));
  }

  @Override
  protected String rawPath() {
    String path = mirror.text(request, "getRequestURI");
    return path == null ? "/" : path;
  }

  @Override
  protected @Nullable String rawQuery() {
    return mirror.text(request, "getQueryString");
  }

  @Override
  protected @Nullable String rawHost() {
    return mirror.text(request, "getServerName");
  }

  @Override
  protected List<String> headers(String name) {
    List<String> values = new ArrayList<>();
    Enumeration<?> lines = (Enumeration<?>) mirror.call(request, "getHeaders", name);
    while (lines != null && lines.hasMoreElements()) {
      values.add(String.valueOf(lines.nextElement()));
    }
    return values;
  }

  @Override
  protected @Nullable String peer() {
    return mirror.text(request, "getRemoteAddr");
  }

  @Override
  public @Nullable String user() {
    return user;
  }
}
