package dev.ratelimit.kind.httpserver;

import dev.ratelimit.kind.http.HttpMatch;
import dev.ratelimit.rule.Setting;

/** Selects {@link InboundRequest}s. */
public final class InboundMatch extends HttpMatch {
  InboundMatch(Setting block) {
    super(block, /* hostMayHavePort= */ false);
  }

  @Override
  public String describe() {
    String where = describePaths(" to ") + describeHosts(" on ");
    return where.isEmpty() ? "all inbound " + describeMethods() : describeMethods() + where;
  }
}
