package dev.ratelimit.kind.http;

import dev.ratelimit.rule.Call;
import dev.ratelimit.rule.LetterCase;
import org.jspecify.annotations.Nullable;

/** What inbound and outbound requests have in common. It stands for one request, on one thread. */
public abstract class HttpCall implements Call {
  private @Nullable String canonicalPath;

  public abstract String method();

  /** Returns the host without a port. An IPv6 address may have its brackets or not. */
  protected abstract @Nullable String rawHost();

  /** Returns the undecoded path, with any context path and without the query. It may be empty. */
  protected abstract String rawPath();

  protected abstract @Nullable String rawQuery();

  /** Returns the first value of a header, whose name ignores letter case. */
  protected abstract @Nullable String header(String name);

  final String canonicalPath() {
    if (canonicalPath == null) {
      canonicalPath = CanonicalPath.of(rawPath());
    }
    return canonicalPath;
  }

  /** Returns an empty text where the request names no host. */
  protected final String canonicalHost() {
    String host = rawHost();
    return host == null ? "" : canonicalHost(host);
  }

  static String canonicalHost(String raw) {
    String host = LetterCase.fold(raw);
    if (host.startsWith("[") && host.endsWith("]")) {
      return host.substring(1, host.length() - 1);
    }
    return host.endsWith(".") ? host.substring(0, host.length() - 1) : host;
  }

  /** Returns the port that the request goes to, or -1 where rules do not match on it. */
  protected int port() {
    return -1;
  }
}
