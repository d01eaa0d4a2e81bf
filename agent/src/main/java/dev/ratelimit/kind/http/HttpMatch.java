package dev.ratelimit.kind.http;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.ratelimit.rule.Aspect;
import dev.ratelimit.rule.Call;
import dev.ratelimit.rule.Match;
import dev.ratelimit.rule.Setting;
import dev.ratelimit.rule.Values;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiPredicate;

/** Selects requests by method, path and host. Each of the three that is given must match. */
public abstract class HttpMatch implements Match {
  /** A closed list, so that a misspelled method is an error and not a rule that never holds. */
  private static final String KNOWN_METHODS =
      "GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|TRACE|CONNECT|QUERY|PURGE|LINK|UNLINK|SEARCH|REPORT"
          + "|PROPFIND|PROPPATCH|MKCOL|MKCALENDAR|COPY|MOVE|LOCK|UNLOCK|ACL|BIND|UNBIND|REBIND";

  private static final Aspect PATH =
      new Aspect('/', (call, texts) -> texts.accept(((HttpCall) call).canonicalPath()));
  private static final Aspect HOST =
      new Aspect('.', (call, texts) -> texts.accept(((HttpCall) call).canonicalHost()));

  private final List<String> methods;
  private final List<HostPattern> hosts;
  final List<PathPattern> paths;
  final boolean hostMayHavePort;

  /** Whether a path was left out for a mistake, which has been reported. */
  final boolean lostPath;

  /** Reads a block, and records its mistakes on it. */
  protected HttpMatch(Setting block, boolean hostMayHavePort) {
    this.hostMayHavePort = hostMayHavePort;
    block.allowOnly(Arrays.asList("path", "method", "host"));
    methods = block.get("method").each(HttpMatch::parseMethod);
    hosts = block.get("host").each(text -> new HostPattern(text, hostMayHavePort));
    paths = block.get("path").each(PathPattern::new);
    lostPath = paths.isEmpty() && block.get("path").isPresent();
  }

  @Override
  public final boolean test(Call call) {
    HttpCall request = (HttpCall) call;
    return holds(methods, request, HttpMatch::covers)
        && holds(paths, request, (path, each) -> path.matches(each.canonicalPath()))
        && holds(hosts, request, HostPattern::matches);
  }

  @Override
  public final Map<Aspect, List<String>> globs() {
    Map<Aspect, List<String>> globs = new LinkedHashMap<>();
    globs.put(PATH, paths.stream().map(HttpMatch::globOf).collect(toList()));
    globs.put(HOST, hosts.stream().map(HttpMatch::globOf).collect(toList()));
    return globs;
  }

  private static String globOf(PathPattern path) {
    return CanonicalPath.of(path.toString().replaceAll("\\{[^/]*", "*"));
  }

  /** Leaves out the port, and gives up on IPv6 addresses. */
  private static String globOf(HostPattern host) {
    String name = host.toString().replaceFirst(":[^:]*$", "");
    return name.contains(":") || name.contains("[") ? "*" : HttpCall.canonicalHost(name);
  }

  public final boolean readsHost() {
    return !hosts.isEmpty();
  }

  /** Returns "POST requests", or "requests" where no method is given. */
  protected final String describeMethods() {
    return methods.isEmpty() ? "requests" : either("", methods) + " requests";
  }

  /** Returns the paths after a preposition, or nothing where none is given. */
  protected final String describePaths(String preposition) {
    return either(preposition, paths);
  }

  /** Returns the hosts after a preposition, or nothing where none is given. */
  protected final String describeHosts(String preposition) {
    return either(preposition, hosts);
  }

  private static String either(String before, List<?> values) {
    return values.isEmpty()
        ? ""
        : before + values.stream().map(Object::toString).collect(joining(" or "));
  }

  private static <T> boolean holds(
      List<T> alternatives, HttpCall request, BiPredicate<T, HttpCall> matches) {
    for (int i = 0; i < alternatives.size(); i++) {
      if (matches.test(alternatives.get(i), request)) {
        return true;
      }
    }
    return alternatives.isEmpty();
  }

  private static boolean covers(String method, HttpCall request) {
    String sent = request.method();
    return method.equalsIgnoreCase(sent) || (method.equals("GET") && sent.equalsIgnoreCase("HEAD"));
  }

  static void expectMethod(String text, Values values) {
    String method = text.contains("*") ? text : parseMethod(text);
    values.addIgnoringCase(method);
    if (method.equals("GET")) {
      values.addExact("HEAD");
    }
  }

  private static String parseMethod(String text) {
    String method = text.toUpperCase(Locale.ROOT);
    if (!method.matches(KNOWN_METHODS)) {
      throw new IllegalArgumentException(
          '"'
              + text
              + "\" is no HTTP method; write one such as GET, or a list such as [POST, PUT]");
    }
    return method;
  }
}
