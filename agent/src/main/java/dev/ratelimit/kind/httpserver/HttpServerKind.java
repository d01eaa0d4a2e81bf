package dev.ratelimit.kind.httpserver;

import dev.ratelimit.kind.http.RequestKey;
import dev.ratelimit.log.Log;
import dev.ratelimit.rule.Addresses;
import dev.ratelimit.rule.Answer;
import dev.ratelimit.rule.Key;
import dev.ratelimit.rule.Kind;
import dev.ratelimit.rule.Match;
import dev.ratelimit.rule.Setting;
import dev.ratelimit.rule.SimpleKey;
import dev.ratelimit.rule.Values;
import dev.ratelimit.rule.Waiting;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Requests that a servlet container receives. */
public final class HttpServerKind implements Kind {
  private static final String TRUSTED_PROXIES = "trusted-proxies";
  private static final String CLIENT_IP = "client-ip";

  private final DirectPeers directPeers;
  private final Key clientIp;
  private final boolean behindProxies;
  private final Supplier<@Nullable InboundRequest> served;

  /** Makes the kind for a place where no thread serves a request. */
  public HttpServerKind(Log log) {
    this(log, () -> null);
  }

  /** Makes the kind, given how to find the request that the current thread is serving. */
  public HttpServerKind(Log log, Supplier<@Nullable InboundRequest> served) {
    this(new DirectPeers(log), null, served);
  }

  private HttpServerKind(
      DirectPeers directPeers,
      @Nullable TrustedProxies proxies,
      Supplier<@Nullable InboundRequest> served) {
    this.directPeers = directPeers;
    this.served = served;
    this.behindProxies = proxies != null;
    SimpleKey address =
        proxies == null
            ? RequestKey.plain(CLIENT_IP, call -> directPeers.clientOf((InboundRequest) call))
            : RequestKey.plain(CLIENT_IP, call -> proxies.clientOf((InboundRequest) call));
    this.clientIp = address.ofAddresses().expecting(HttpServerKind::expectClient);
  }

  private static void expectClient(String text, Values values) {
    if (text.contains("*")) {
      values.addIgnoringCase(text);
    } else {
      values.addRange(Addresses.widenedToClient(TrustedProxies.parseRange(text)));
    }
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
        directPeers, trusted.isPresent() ? new TrustedProxies(trusted) : null, served);
  }

  @Override
  public Match match(Setting value) {
    return new InboundMatch(value, behindProxies);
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

  @Override
  public Supplier<@Nullable InboundRequest> served() {
    return served;
  }

  @Override
  public Answer answer(Setting rule) {
    return new Response(rule);
  }

  /** Few may wait, as each holds one of the container's threads. */
  @Override
  public Waiting defaultWaiting() {
    return new Waiting(0, 0, 64);
  }
}
