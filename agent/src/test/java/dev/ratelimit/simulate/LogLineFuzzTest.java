package dev.ratelimit.simulate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.fuzz.FuzzTarget;
import java.util.List;
import java.util.Objects;

/** Takes a line as a format, and the rest as a line of a log and then as a header in one. */
class LogLineFuzzTest extends FuzzTarget {
  private static final String START = "192.0.2.1 - ann [01/Jan/2024:12:00:00 +0200] ";

  private final LineParser usual = new LineParser(LogFormat.usual(), header -> true);

  @Override
  protected List<String> seeds() {
    return List.of(
        "combined\n"
            + START
            + "\"GET http://a.example/\\xC3\\xA9?b HTTP/1.1\" 200 5 \"-\" \"a \\\" b\"",
        "%{sec}t.%{msec_frac}t %T %m %U %q\n1704103200.250 0.5 GET /a ?b",
        "[%{%d/%b/%Y:%T}t %{%z}t] %D \"%r\"\n[01/Jan/2024:11:00:00 +0100] 5 \"GET / HTTP/1.1\"",
        "%{yyyy-MM-dd HH:mm:ss.SSS}t %{id}c %v %m %U%q\n2024-01-01 10:00:00.250 7 a:80 GET /",
        "$time_iso8601 ${request_time}s $status \"$request\"\n2024-01-01T10:00:01Z 0.7s 200 \"GET /\"");
  }

  @Override
  protected void check(String input) {
    String text = halves(input)[1];
    String line = new String(text.getBytes(UTF_8), ISO_8859_1);
    readsOrSkips(usual, line);
    LogFormat format = formatOrNull(halves(input)[0]);
    if (format != null) {
      readsOrSkips(new LineParser(format, header -> true), line);
    }

    String agent = "a" + line.replace("\\", "\\\\").replace("\"", "\\\"");
    LoggedRequest request =
        usual.parse(START + "\"GET /a HTTP/1.1\" 200 5 \"" + agent + "\" \"" + agent + '"');
    assertThat(request.headers("Referer")).containsExactly("a" + text);
    assertThat(request.headers("User-Agent")).containsExactly("a" + text);
  }

  private static LogFormat formatOrNull(String pattern) {
    try {
      return LogFormat.of(pattern);
    } catch (BadInput refused) {
      return null;
    }
  }

  private static void readsOrSkips(LineParser parser, String line) {
    parser.problem = "";
    LoggedRequest request = parser.parse(line);
    if (request == null) {
      assertThat(parser.problem).isNotEmpty();
      return;
    }
    assertThat(List.of(request.time, request.duration, request.time + request.duration))
        .allMatch(nanos -> nanos >= 0);
    assertThat(request.status).isBetween(0, 999);
    assertThat(request.method).isNotEmpty();
    assertThat(request.rawPath()).doesNotContain("?");
    assertThat(Objects.toString(request.rawHost(), "").length()).isLessThanOrEqualTo(line.length());
  }
}
