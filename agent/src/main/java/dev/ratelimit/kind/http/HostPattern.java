package dev.ratelimit.kind.http;

import dev.ratelimit.rule.Addresses;
import dev.ratelimit.rule.ForeignSyntax;
import dev.ratelimit.rule.Glob;
import dev.ratelimit.rule.Values;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A glob for a host's name or address, perhaps with a port. */
final class HostPattern {
  private static final int ANY_PORT = -1;
  private static final Pattern SYNTAX =
      Pattern.compile("([\\w.*-]+|\\[[\\p{XDigit}:.*]+])(?::(?:([0-9]{1,5})|\\*))?");
  private static final Pattern BARE_IPV6 = Pattern.compile("(?=.*:.*:)[\\p{XDigit}:.*]+");

  private final String text;
  private final Glob host;
  private final int port;

  /** Throws IllegalArgumentException, with a message for the operator, at a bad pattern. */
  HostPattern(String text, boolean mayHavePort) {
    this.text = text;
    ForeignSyntax.refuse(text);
    if (text.contains("/")) {
      throw bad("must be a host alone, without a scheme or a path, as in \"api.example.com\"");
    }
    Matcher parts = SYNTAX.matcher(BARE_IPV6.matcher(text).matches() ? '[' + text + ']' : text);
    if (!parts.matches()) {
      throw bad("is no host name or address; write it in ASCII, as in \"*.example.com\"");
    }
    host = Glob.of(HttpCall.canonicalHost(parts.group(1)));
    port = parts.group(2) == null ? ANY_PORT : Integer.parseInt(parts.group(2));
    if (port != ANY_PORT && !mayHavePort) {
      throw bad("has a port, but inbound requests are matched by the host's name alone");
    }
    if (port == 0 || port > Addresses.HIGHEST_PORT) {
      throw bad("has a port that is not from 1 to " + Addresses.HIGHEST_PORT);
    }
  }

  boolean matches(HttpCall request) {
    return (port == ANY_PORT || port == request.port()) && host.matches(request.canonicalHost());
  }

  void addTo(Values values) {
    if (port == ANY_PORT) {
      values.add(host.toString());
    } else {
      values.addTestOfCall("a port", call -> matches((HttpCall) call));
    }
  }

  private IllegalArgumentException bad(String why) {
    return new IllegalArgumentException("the host \"" + text + "\" " + why);
  }

  @Override
  public String toString() {
    return text;
  }
}
