package dev.ratelimit.kind.httpserver;

import dev.ratelimit.rule.Addresses;
import dev.ratelimit.rule.ForeignSyntax;
import dev.ratelimit.rule.Setting;
import inet.ipaddr.IPAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The peers whose {@code X-Forwarded-For} is believed. */
final class TrustedProxies {
  static final String HEADER = "X-Forwarded-For";

  private final List<Hop.Range> ranges;

  TrustedProxies(Setting setting) {
    ranges = setting.each(text -> new Hop.Range(parseRange(text)));
  }

  static IPAddress parseRange(String text) {
    IPAddress range = Addresses.parseRange(text);
    if (range == null) {
      ForeignSyntax.refuseList(text);
      throw new IllegalArgumentException(
          '"' + text + "\" is no IP address or range; write one such as \"10.0.0.0/8\"");
    }
    return range;
  }

  /** Returns the key of the nearest hop that is not trusted. */
  @Nullable String clientOf(InboundRequest request) {
    String peer = request.peer();
    Hop hop = peer == null ? null : Hop.parse(peer);
    if (hop == null) {
      return peer;
    }
    return (trusts(hop) ? behind(hop, request.headers(HEADER)) : hop).key();
  }

  /**
   * Each proxy appends the address that it saw, so the hops are read from the right, and whatever
   * stands left of the first untrusted one is the client's own invention. An entry that is no
   * address ends the search at the proxy that passed it on.
   */
  private Hop behind(Hop proxy, List<String> headerLines) {
    String hops = headerLines.size() == 1 ? headerLines.get(0) : String.join(",", headerLines);
    Hop nearest = proxy;
    for (int end = hops.length(), comma; end > 0; end = comma) {
      comma = hops.lastIndexOf(',', end - 1);
      String entry = hops.substring(comma + 1, end).trim();
      if (entry.isEmpty()) {
        continue;
      }
      Hop hop = Hop.parse(entry);
      if (hop == null) {
        return nearest;
      }
      if (!trusts(hop)) {
        return hop;
      }
      nearest = hop;
    }
    return nearest;
  }

  private boolean trusts(Hop hop) {
    for (Hop.Range range : ranges) {
      if (hop.isIn(range)) {
        return true;
      }
    }
    return false;
  }
}
