package dev.ratelimit.hook.servlet;

import dev.ratelimit.hook.Mirror;
import dev.ratelimit.kind.httpserver.InboundRequest;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.Principal;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A server's request as its client sent it. It never touches the body or the parameters. */
abstract class View extends InboundRequest {
  final Mirror mirror;
  final Object request;
  private @Nullable String user;

  View(Mirror mirror, Object request) {
    this.mirror = mirror;
    this.request = request;
  }

  /** Copies what the server may overwrite before the rules that need the user decide. */
  void keep() {}

  /** Copies the path and query, which some servers overwrite in a forward. */
  void keepTarget() {}

  /** Takes the user from a request that security may have wrapped, and says if there is one. */
  final boolean learnUserFrom(Object wrapped) {
    Object principal = mirror.callIfAny(wrapped, "getUserPrincipal");
    user = principal == null ? null : ((Principal) principal).getName();
    return user != null;
  }

  @Override
  public final String method() {
    return String.valueOf(mirror.text(request, "getMethod"));
  }

  @Override
  public final @Nullable String user() {
    return user;
  }

  /** Returns the IP address of a socket address that has one. */
  static @Nullable String addressOf(@Nullable Object socket) {
    InetAddress address =
        socket instanceof InetSocketAddress ? ((InetSocketAddress) socket).getAddress() : null;
    return address == null ? null : address.getHostAddress();
  }

  static List<String> listOf(@Nullable Object enumeration) {
    List<String> values = new ArrayList<>();
    Enumeration<?> rest = (Enumeration<?>) enumeration;
    while (rest != null && rest.hasMoreElements()) {
      values.add(String.valueOf(rest.nextElement()));
    }
    return values;
  }
}
