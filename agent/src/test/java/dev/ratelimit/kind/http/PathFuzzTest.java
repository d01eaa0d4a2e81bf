package dev.ratelimit.kind.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.fuzz.FuzzTarget;
import dev.ratelimit.rule.Glob;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Takes a line as a request's path or query, and the rest as a pattern. */
class PathFuzzTest extends FuzzTarget {
  private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})++");

  @Override
  protected List<String> seeds() {
    return List.of(
        "/a/../%6cogin;x=1//\n/login",
        "/tenants/7/a/b.png\n/tenants/{id}/**/*.png",
        "/caf%C3%A9/%2e%2E/a%2Fb/%25\n/**/a%2Fb/*",
        "a=1&q=x+%26y&q=z\n*.example.com:8443",
        "/a/a/b/a\n/**/a/{x}/**/a");
  }

  @Override
  protected void check(String input) {
    String raw = halves(input)[0];
    String path = CanonicalPath.of(raw);
    assertThat(path).isEqualTo("/" + String.join("/", segmentsOf(raw)));
    assertThat(CanonicalPath.of(path.replace("%", "%25").replace(";", "%3B"))).isEqualTo(path);

    assertThat(Pairs.QUERY.first("q", raw)).isEqualTo(parameter(raw, "q"));
    assertThat(Pairs.QUERY.first("q", "a=b&q=" + URLEncoder.encode(raw, UTF_8))).isEqualTo(raw);
    assertThat(Pairs.COOKIES.first("id", "id=7; " + raw)).isEqualTo("7");

    String text = halves(input)[1];
    parsedOrNull(host -> new HostPattern(host, true), text);
    PathPattern pattern = parsedOrNull(PathPattern::new, text);
    if (pattern != null) {
      assertThat(pattern.matches(path)).isEqualTo(matches(text, segmentsOf(raw)));
    }
  }

  private static List<String> segmentsOf(String raw) {
    Deque<String> segments = new ArrayDeque<>();
    for (String written : raw.split("/", -1)) {
      String segment = decodedSegment(written.split(";", -1)[0]);
      if (segment.equals("..")) {
        segments.pollLast();
      } else if (!segment.isEmpty() && !segment.equals(".")) {
        segments.add(segment);
      }
    }
    return List.copyOf(segments);
  }

  private static String decodedSegment(String raw) {
    String segment = decoded(raw);
    return segment.contains("/") ? segment.replace("%", "%25").replace("/", "%2F") : segment;
  }

  private static String decoded(String raw) {
    return ESCAPES
        .matcher(raw)
        .replaceAll(run -> Matcher.quoteReplacement(URLDecoder.decode(run.group(), UTF_8)));
  }

  private static String parameter(String query, String name) {
    return Stream.of(query.replace('+', ' ').split("&", -1))
        .map(pair -> pair.split("=", 2))
        .filter(pair -> decoded(pair[0]).equals(name))
        .map(pair -> pair.length == 1 ? "" : decoded(pair[1]))
        .findFirst()
        .orElse(null);
  }

  /** Keeps, for each start of the path, whether the pattern so far can stand for it. */
  private static boolean matches(String pattern, List<String> path) {
    boolean[] covered = new boolean[path.size() + 1];
    covered[0] = true;
    for (String part : (pattern.endsWith("/*") ? pattern + '*' : pattern).split("/", -1)) {
      if (part.isEmpty()) {
        continue;
      }
      boolean spans = part.equals("**");
      Glob glob = Glob.of(part.startsWith("{") ? "*" : decodedSegment(part));
      boolean[] next = new boolean[covered.length];
      next[0] = spans && covered[0];
      for (int i = 1; i < next.length; i++) {
        next[i] =
            spans ? covered[i] || next[i - 1] : covered[i - 1] && glob.matches(path.get(i - 1));
      }
      covered = next;
    }
    return covered[path.size()];
  }
}
