package dev.ratelimit.simulate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LineParserTest {
  private static final long TEN =
      Instant.parse("2024-01-01T10:00:00Z").getEpochSecond() * 1_000_000_000;
  private static final String START = "192.0.2.1 - ann lee [01/Jan/2024:12:00:00 +0200] ";

  private static LoggedRequest parse(LogFormat format, String line) {
    return new LineParser(format, header -> true).parse(line);
  }

  @ParameterizedTest
  @CsvSource({"''", "' \"-\" \"curl\"'", "' \"-\" \"cut sh'", "' \"-\" \"curl\" \"10.0.0.1\" 17'"})
  void theUsualFormatReadsCommonAndCombinedLinesWhateverFollows(String tail) {
    LoggedRequest request =
        parse(LogFormat.usual(), START + "\"POST /a?b=c HTTP/1.1\" 401 -" + tail);

    assertThat(
            List.of(
                request.peer, request.user, request.method, request.rawPath(), request.rawQuery()))
        .containsExactly("192.0.2.1", "ann lee", "POST", "/a", "b=c");
    assertThat(request.status).isEqualTo(401);
    assertThat(request.time).isEqualTo(TEN);
  }

  @Test
  void theServersEscapesAreUndone() {
    LoggedRequest request =
        parse(
            LogFormat.usual(),
            START
                + "\"GET http://a.example/\\xC3\\xA9 HTTP/1.1\" 200 5 \"c:\\\\\" \"a \\\" b\\x22\"");

    assertThat(request.rawPath()).isEqualTo("/\u00e9");
    assertThat(request.headers("referer")).containsExactly("c:\\");
    assertThat(request.headers("User-Agent")).containsExactly("a \" b\"");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          %{begin:msec}t %D "%r"                           ; 1704103200250 500000 "GET /a?b HTTP/1.1"
          %{end:usec}t %{ms}T %m %U%q                      ; 1704103200750000 500 GET /a?b
          %{sec}t.%{msec_frac}t %T %m %U %q                ; 1704103200.250 0.5 GET /a ?b
          [%{%d/%b/%Y:%T}t.%{msec_frac}t %{%z}t] %D "%r"   ; [01/Jan/2024:11:00:00.250 +0100] 500000 "GET /a?b HTTP/1.1"
          %{yyyy-MM-dd HH:mm:ss.SSS}t %D "%r"              ; 2024-01-01 10:00:00.250 500000 "GET /a?b HTTP/1.1"
          %{dd/MMM/yyyy:HH:mm:ss.SSS ZZZ|GMT}t %D "%r"     ; [01/Jan/2024:10:00:00.250 +0000] 500000 "GET /a?b HTTP/1.1"
          $msec $request_time $request_method $request_uri ; 1704103200.750 0.500 GET /a?b
          $time_iso8601 ${request_time}s "$request"        ; 2024-01-01T10:00:01+00:00 0.750s "GET /a?b HTTP/1.1"
          """)
  void aPatternGivesTheStartOfTheRequestToTheMillisecond(String pattern, String line) {
    LoggedRequest request = parse(LogFormat.of(pattern), line);

    assertThat(request.time).isEqualTo(TEN + 250_000_000);
    assertThat(request.duration).isEqualTo(line.contains("0.750s") ? 750_000_000 : 500_000_000);
    assertThat(request.method + request.target).isEqualTo("GET/a?b");
  }

  @Test
  void aListOfForwardersNeedsNoQuotes() {
    LoggedRequest request =
        parse(
            LogFormat.of("%{X-Forwarded-For}i %{id}c %v %{sec}t %m %U"),
            "192.0.2.1, 10.0.0.1 7 a.example:80 1 GET /");

    assertThat(request.headers("X-Forwarded-For")).containsExactly("192.0.2.1, 10.0.0.1");
    assertThat(request.headers("Cookie")).containsExactly("id=7");
    assertThat(request.rawHost()).isEqualTo("a.example");
  }

  @ParameterizedTest
  @CsvSource({
    "%h %r, needs the time",
    "%h %t, needs the request",
    "%h%u %t %r, nothing between",
    "%{mpsec_frac}t %r, Unknown pattern letter: p",
    "%{%Q}t %r, %Q is not supported"
  })
  void aPatternThatCannotWorkIsRefused(String pattern, String message) {
    assertThatThrownBy(() -> LogFormat.of(pattern))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(message);
  }

  @Test
  void aDamagedLineIsReadOrSkippedAndNeverThrows() {
    String whole = START + "\"GET /a\\x41 HTTP/1.1\" 200 5 \"-\" \"curl\"";
    String noise = "\"\\ []-,.:9x\u00ff";
    LineParser parser = new LineParser(LogFormat.usual(), header -> true);
    Random random = new Random(1);
    int read = 0;
    for (int i = 0; i < 5_000; i++) {
      StringBuilder line = new StringBuilder(whole);
      line.setCharAt(random.nextInt(whole.length()), noise.charAt(random.nextInt(noise.length())));
      line.setLength(whole.length() - random.nextInt(2) * random.nextInt(whole.length()));
      read += parser.parse(line.toString()) == null ? 0 : 1;
    }
    assertThat(read).isBetween(1_000, 4_000);
  }

  @ParameterizedTest
  @CsvSource({
    "www.example.com:443 192.0.2.1 - - [01/Jan",
    "www.example.com:443 192.0.2.1 - ann [01/Jan",
    "192.0.2.1 - - [31/Feb"
  })
  void aVirtualHostIsNoClientAndADayThatNeverWasIsNoDate(String start) {
    assertThat(parse(LogFormat.usual(), start + "/2024:10:00:00 +0000] \"GET / HTTP/1.1\" 200 5"))
        .isNull();
  }
}
