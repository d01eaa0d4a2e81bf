package dev.ratelimit.kind;

import dev.ratelimit.kind.httpclient.HttpClientKind;
import dev.ratelimit.kind.httpserver.HttpServerKind;
import dev.ratelimit.kind.jdbc.JdbcKind;
import dev.ratelimit.kind.method.MethodKind;
import dev.ratelimit.log.Log;
import dev.ratelimit.rule.Kind;
import java.util.Arrays;
import java.util.List;

/** The kinds of call that a rule can be about. */
public final class Kinds {
  private Kinds() {}

  public static List<Kind> all(Log log) {
    return Arrays.asList(
        new HttpServerKind(log), new JdbcKind(), new HttpClientKind(), new MethodKind(log));
  }
}
