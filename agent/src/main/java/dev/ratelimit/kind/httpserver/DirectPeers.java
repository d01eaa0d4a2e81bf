package dev.ratelimit.kind.httpserver;

import dev.ratelimit.log.Log;
import dev.ratelimit.rule.Addresses;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Tells clients apart by the socket's peer, where the rules file trusts no proxy. */
final class DirectPeers {
  private static final String[] PRIVATE_PREFIXES = {"10.", "127.", "192.168.", "169.254.", "::/"};

  private final Log log;
  private final AtomicBoolean warned = new AtomicBoolean();

  DirectPeers(Log log) {
    this.log = log;
  }

  @Nullable String clientOf(InboundRequest request) {
    String peer = request.peer();
    if (peer == null) {
      return null;
    }
    // A container spells an IPv4 peer in one way only, so it needs no parsing.
    String key = peer.indexOf(':') < 0 ? peer : Addresses.keyOf(peer);
    if (!warned.get()
        && isPrivate(key)
        && request.header(TrustedProxies.HEADER) != null
        && warned.compareAndSet(false, true)) {
      log.line(
          peer
              + " sends X-Forwarded-For but trusted-proxies is not set, so all clients behind it"
              + " share one client-ip. If it is your proxy, add it to trusted-proxies.");
    }
    return key;
  }

  private static boolean isPrivate(String key) {
    for (String prefix : PRIVATE_PREFIXES) {
      if (key.startsWith(prefix)) {
        return true;
      }
    }
    return isIn(key, "172.", 16, 31)
        || isIn(key, "100.", 64, 127)
        || (key.indexOf(':') == 4
            && (key.startsWith("fc") || key.startsWith("fd") || key.startsWith("fe80")));
  }

  private static boolean isIn(String address, String firstOctet, int lowest, int highest) {
    if (!address.startsWith(firstOctet)) {
      return false;
    }
    int second = 0;
    for (int i = firstOctet.length(); i < address.length() && address.charAt(i) != '.'; i++) {
      second = second * 10 + address.charAt(i) - '0';
    }
    return second >= lowest && second <= highest;
  }
}
