package dev.ratelimit.kind.httpserver;

import dev.ratelimit.kind.http.HttpMatch;
import dev.ratelimit.rule.Setting;

/** Selects {@link InboundRequest}s. */
public final class InboundMatch extends HttpMatch {
  private final boolean behindProxies;

  InboundMatch(Setting block, boolean behindProxies) {
    super(block, /* hostMayHavePort= */ false);
    this.behindProxies = behindProxies;
  }

  /** Returns whether the file sets {@code trusted-proxies}. */
  public boolean isBehindProxies() {
    return behindProxies;
  }

  @Override
  public String describe() {
    String where = describePaths(" to ") + describeHosts(" on ");
    return where.isEmpty() ? "all inbound " + describeMethods() : describeMethods() + where;
  }
}
