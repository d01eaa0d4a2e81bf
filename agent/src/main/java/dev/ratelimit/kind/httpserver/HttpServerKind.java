package dev.ratelimit.kind.httpserver;

import dev.ratelimit.kind.http.RequestKey;
import dev.ratelimit.log.Log;
import dev.ratelimit.rule.Key;
import dev.ratelimit.rule.Kind;
import dev.ratelimit.rule.Match;
import dev.ratelimit.rule.Setting;
import dev.ratelimit.rule.Waiting;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Requests that a servlet container receives. */
public final class HttpServerKind implements Kind {
  private static final String TRUSTED_PROXIES = "trusted-proxies";
  private static final String CLIENT_IP = "client-ip";

  private final DirectPeers directPeers;
  private final Key clientIp;

  public HttpServerKind(Log log) {
    this(new DirectPeers(log), null);
  }

  private HttpServerKind(DirectPeers directPeers, @Nullable TrustedProxies proxies) {
    this.directPeers = directPeers;
    this.clientIp =
        proxies == null
            ? RequestKey.plain(CLIENT_IP, call -> directPeers.clientOf((InboundRequest) call))
            : RequestKey.plain(CLIENT_IP, call -> proxies.clientOf((InboundRequest) call));
  }

  @Override
  public String name() {
    return "http-server";
  }

  @Override
  public List<String> topLevelSettings() {
    return Collections.singletonList(TRUSTED_PROXIES);
  }

  @Override
  public Kind configuredBy(Setting file) {
    Setting trusted = file.get(TRUSTED_PROXIES);
    return new HttpServerKind(
        directPeers, trusted.isPresent() ? new TrustedProxies(trusted) : null);
  }

  @Override
  public Match match(Setting value) {
    return new InboundMatch(value);
  }

  @Override
  public @Nullable Key key(String name, Match match) {
    switch (RequestKey.familyOf(name)) {
      case CLIENT_IP:
        return clientIp;
      case "user":
        return RequestKey.plain("user", call -> ((InboundRequest) call).user());
      case "cookie.":
        return RequestKey.cookie(name, call -> ((InboundRequest) call).headers("Cookie"));
      default:
        return RequestKey.named(name, (InboundMatch) match);
    }
  }

  @Override
  public List<String> keyNames() {
    return Arrays.asList(
        CLIENT_IP,
        "user",
        "path",
        "method",
        "host",
        "path.NAME",
        "header.NAME",
        "cookie.NAME",
        "query.NAME");
  }

  @Override
  public Key fallbackKey() {
    return clientIp;
  }

  /** Few may wait, as each holds one of the container's threads. */
  @Override
  public Waiting defaultWaiting() {
    return new Waiting(0, 0, 64);
  }
}
