package dev.ratelimit.hook.servlet;

import dev.ratelimit.hook.Mirror;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An {@code HttpServletRequest} of any package. */
class ServletView extends View {
  private @Nullable String keptPath;
  private @Nullable String keptQuery;

  ServletView(Mirror mirror, Object request) {
    super(mirror, request);
  }

  @Override
  void keepTarget() {
    keptQuery = rawQuery();
    keptPath = rawPath();
  }

  @Override
  protected String rawPath() {
    String path = keptPath != null ? keptPath : mirror.text(request, "getRequestURI");
    return path == null ? "/" : path;
  }

  @Override
  protected @Nullable String rawQuery() {
    return keptPath != null ? keptQuery : mirror.text(request, "getQueryString");
  }

  @Override
  protected @Nullable String rawHost() {
    return mirror.text(request, "getServerName");
  }

  @Override
  protected List<String> headers(String name) {
    return listOf(mirror.call(request, "getHeaders", name));
  }

  @Override
  protected @Nullable String peer() {
    return mirror.text(request, "getRemoteAddr");
  }
}
