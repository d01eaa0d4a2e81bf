package dev.ratelimit.kind;

import dev.ratelimit.kind.httpclient.HttpClientKind;
import dev.ratelimit.kind.httpserver.HttpServerKind;
import dev.ratelimit.kind.httpserver.InboundRequest;
import dev.ratelimit.kind.jdbc.JdbcKind;
import dev.ratelimit.kind.method.MethodKind;
import dev.ratelimit.log.Log;
import dev.ratelimit.rule.Kind;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The kinds of call that a rule can be about. */
public final class Kinds {
  private Kinds() {}

  /** Returns the kinds for a place where no thread serves a request. */
  public static List<Kind> all(Log log) {
    return all(log, () -> null);
  }

  /** Returns the kinds, given how to find the request that the current thread is serving. */
  public static List<Kind> all(Log log, Supplier<@Nullable InboundRequest> served) {
    return Arrays.asList(
        new HttpServerKind(log, served), new JdbcKind(), new HttpClientKind(), new MethodKind(log));
  }
}
