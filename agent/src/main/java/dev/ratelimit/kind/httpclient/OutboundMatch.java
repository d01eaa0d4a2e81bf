package dev.ratelimit.kind.httpclient;

import dev.ratelimit.kind.http.HttpMatch;
import dev.ratelimit.rule.Setting;

/** Selects {@link OutboundRequest}s. */
public final class OutboundMatch extends HttpMatch {
  OutboundMatch(Setting block) {
    super(block, /* hostMayHavePort= */ true);
  }

  @Override
  public String describe() {
    String where = describeHosts(" to ") + describePaths(" for ");
    return (where.isEmpty() ? "all outbound " : "outbound ") + describeMethods() + where;
  }
}
