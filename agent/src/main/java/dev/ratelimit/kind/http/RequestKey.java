package dev.ratelimit.kind.http;

import dev.ratelimit.rule.Call;
import dev.ratelimit.rule.Key;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A key of an HTTP request. An empty value counts as missing. */
public final class RequestKey implements Key {
  private static final String TOKEN = "[\\w!#$%&'+.^`|~-]+";

  private final String name;
  private final boolean secret;
  private final Function<HttpCall, @Nullable String> reader;

  private RequestKey(String name, boolean secret, Function<HttpCall, @Nullable String> reader) {
    this.name = name;
    this.secret = secret;
    this.reader = reader;
  }

  /** Returns a key whose values the log may show. */
  public static Key plain(String name, Function<HttpCall, @Nullable String> reader) {
    return new RequestKey(name, false, reader);
  }

  /**
   * Returns one of the keys that all requests have, as {@link dev.ratelimit.rule.Kind#key} does.
   */
  public static @Nullable Key named(String name, HttpMatch match) {
    switch (familyOf(name)) {
      case "method":
        return plain("method", request -> request.method().toUpperCase(Locale.ROOT));
      case "host":
        return plain("host", HttpCall::canonicalHost);
      case "path":
        return plain("path", HttpCall::canonicalPath);
      case "path.":
        return pathVariable(memberOf(name), match);
      case "header.":
        String header = tokenOf(name);
        return new RequestKey("header." + header, true, request -> request.header(header));
      case "query.":
        String parameter = memberOf(name);
        return new RequestKey(
            "query." + parameter,
            true,
            request -> Pairs.QUERY.first(parameter, request.rawQuery()));
      default:
        return null;
    }
  }

  /** Returns the key {@code cookie.NAME}, given how to get a request's Cookie lines. */
  public static Key cookie(String name, Function<HttpCall, List<String>> headerLines) {
    String cookie = tokenOf(name);
    return new RequestKey(
        "cookie." + cookie,
        true,
        request -> Pairs.COOKIES.first(cookie, String.join(";", headerLines.apply(request))));
  }

  /** Returns a name in lower case, up to and with its first dot if it has one. */
  public static String familyOf(String name) {
    int dot = name.indexOf('.');
    return (dot < 0 ? name : name.substring(0, dot + 1)).toLowerCase(Locale.ROOT);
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

  @Override
  public String name() {
    return name;
  }

  @Override
  public @Nullable String valueIn(Call call) {
    String value;
    try {
      value = reader.apply((HttpCall) call);
    } catch (RuntimeException thrownByTheApplicationsRequestWrapper) {
      return null;
    }
    return value == null || value.isEmpty() ? null : value;
  }

  @Override
  public boolean isSecret() {
    return secret;
  }
}
