package dev.ratelimit.kind.http;

import dev.ratelimit.rule.Key;
import dev.ratelimit.rule.LetterCase;
import dev.ratelimit.rule.SimpleKey;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The keys of an HTTP request. Conditions compare each as the setting of its name does. */
public final class RequestKey {
  private static final String TOKEN = "[\\w!#$%&'+.^`|~-]+";

  private RequestKey() {}

  /** Returns a key whose values the log may show. */
  public static SimpleKey plain(String name, Function<HttpCall, @Nullable String> reader) {
    return SimpleKey.plain(name, call -> reader.apply((HttpCall) call));
  }

  private static Key secret(String name, Function<HttpCall, @Nullable String> reader) {
    return SimpleKey.secret(name, call -> reader.apply((HttpCall) call));
  }

  /**
   * Returns one of the keys that all requests have, as {@link dev.ratelimit.rule.Kind#key} does.
   */
  public static @Nullable Key named(String name, HttpMatch match) {
    switch (familyOf(name)) {
      case "method":
        return plain("method", request -> LetterCase.upper(request.method()))
            .expecting(HttpMatch::expectMethod);
      case "host":
        return plain("host", HttpCall::canonicalHost)
            .expecting(
                (text, values) -> new HostPattern(text, match.hostMayHavePort).addTo(values));
      case "path":
        return plain("path", HttpCall::canonicalPath)
            .expecting((text, values) -> new PathPattern(text).addTo(values));
      case "path.":
        return pathVariable(memberOf(name), match);
      case "header.":
        String header = tokenOf(name);
        return secret("header." + header, request -> request.header(header));
      case "query.":
        String parameter = memberOf(name);
        return secret(
            "query." + parameter, request -> Pairs.QUERY.first(parameter, request.rawQuery()));
      default:
        return null;
    }
  }

  /** Returns the key {@code cookie.NAME}, given how to get a request's Cookie lines. */
  public static Key cookie(String name, Function<HttpCall, List<String>> headerLines) {
    String cookie = tokenOf(name);
    return secret(
        "cookie." + cookie,
        request -> Pairs.COOKIES.first(cookie, String.join(";", headerLines.apply(request))));
  }

  /** Returns a name in lower case, up to and with its first dot if it has one. */
  public static String familyOf(String name) {
    int dot = name.indexOf('.');
    return LetterCase.fold(dot < 0 ? name : name.substring(0, dot + 1));
  }

  private static String memberOf(String name) {
    String member = name.substring(name.indexOf('.') + 1);
    if (member.isEmpty()) {
      throw new IllegalArgumentException("the key " + name + " needs a name after its dot");
    }
    return member;
  }

  private static String tokenOf(String name) {
    String member = memberOf(name);
    if (!member.matches(TOKEN)) {
      throw new IllegalArgumentException(
          "the key " + name + " can never be read: \"" + member + "\" is no valid name in HTTP");
    }
    return member;
  }

  private static Key pathVariable(String variable, HttpMatch match) {
    List<PathPattern> paths = match.paths;
    int[] indexes = paths.stream().mapToInt(path -> path.indexOfVariable(variable)).toArray();
    if (!match.lostPath && Arrays.stream(indexes).allMatch(index -> index < 0)) {
      throw new IllegalArgumentException(
          "the key path." + variable + " needs a path with {" + variable + "} in this rule");
    }
    return plain(
        "path." + variable,
        request -> {
          String value = null;
          for (int i = 0; i < indexes.length && value == null; i++) {
            if (indexes[i] >= 0) {
              value = paths.get(i).segmentAt(indexes[i], request.canonicalPath());
            }
          }
          return value;
        });
  }
}
