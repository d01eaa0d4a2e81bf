package dev.ratelimit.kind.httpclient;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.ratelimit.kind.http.RequestKey;
import dev.ratelimit.rule.Key;
import dev.ratelimit.rule.Kind;
import dev.ratelimit.rule.Match;
import dev.ratelimit.rule.Setting;
import dev.ratelimit.rule.Waiting;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Requests that the application sends. */
public final class HttpClientKind implements Kind {
  @Override
  public String name() {
    return "http-client";
  }

  @Override
  public Match match(Setting value) {
    return new OutboundMatch(value);
  }

  @Override
  public @Nullable Key key(String name, Match match) {
    return RequestKey.named(name, (OutboundMatch) match);
  }

  @Override
  public List<String> keyNames() {
    return Arrays.asList("host", "path", "method", "path.NAME", "header.NAME", "query.NAME");
  }

  @Override
  public boolean pauses() {
    return true;
  }

  @Override
  public Waiting defaultWaiting() {
    return new Waiting(SECONDS.toNanos(30), SECONDS.toNanos(30), 10_000);
  }
}
