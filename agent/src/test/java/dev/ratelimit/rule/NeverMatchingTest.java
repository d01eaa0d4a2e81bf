package dev.ratelimit.rule;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A value that cannot match is an error, and one that probably will not gets a warning. */
class NeverMatchingTest extends RulesFileFixture {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          http-server.path = "!/health"                        => negates nothing
          http-server.path = "/a,/b"                           => write a list
          http-client.host = "!prod.example"                   => negates nothing
          http-server {}, count-when.status = "401, 403"       => write a list
          http-server {}, count-when.status = "!200"           => negates nothing
          method = "a.B.c, a.B.d"                              => write a list
          jdbc {}, key = user                                  => write request.user
          method = a.B.c, when.client-ip = "10.*"              => write request.client-ip
          """)
  void syntaxThatAKeyCannotHaveIsRefused(String settings, String advice) throws Exception {
    assertThat(problems(inRule(settings + "\nlimit = 1/s")))
        .singleElement()
        .asString()
        .contains(advice);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          jdbc.table = "!audit"                                => table
          http-server {}, when.user = "!prod"                  => user
          http-server {}, when.client-ip = "!10.*"             => client-ip
          jdbc {}, unless = [{ thread = a }, { thread = "!b" }] => thread
          method = a.B.c, count-when.result.code = [ok, "!ok"] => result.code
          """)
  void aNegationGetsAWarning(String settings, String key) throws Exception {
    assertThat(warnings(settings))
        .containsExactly("the ! in a value of " + key + " negates nothing, so use unless");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          jdbc.table = "orders|items"                          => table
          jdbc.table = [orders，items]                         => table
          http-server.path = "/a, /b"                          => path
          http-server {}, unless.client-ip = "10.1.*, 10.2.*"  => client-ip
          http-server {}, when.user = "ann, bob"               => user
          http-server {}, when.header.X-Plan = "a,b"           => header.X-Plan
          jdbc {}, key = thread, overrides { key = "a, b", limit = 2/s } => an override's key
          """)
  void aListInOneTextGetsAWarning(String settings, String key) throws Exception {
    assertThat(warnings(settings))
        .containsExactly("a value of " + key + " is one text, so write [a, b] if you mean several");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http-server {}, when.user = \"Lee, Ann Marie\"",
        "http-server {}, when.user = [ann, bob]",
        "jdbc { sql = \"*a,b*\", url = \"*//a,b/*\" }",
        "method = \"a.B.c(int,int)\""
      })
  void whatIsUsualGetsNone(String settings) throws Exception {
    assertThat(warnings(settings)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "IOExeption, java.io.IOException",
    "sqlexception, java.sql.SQLException",
    "SqlException, java.sql.SQLException",
    "TimeOutException, java.util.concurrent.TimeoutException",
    "SocketTimoutException, java.net.SocketTimeoutException",
    "java.io.IoException, java.io.IOException",
    "java.lang.IlegalStateException, java.lang.IllegalStateException",
    "java.io.SocketTimeoutException, java.net.SocketTimeoutException"
  })
  void aMisspeltExceptionOfTheJdkGetsAWarning(String written, String meant) throws Exception {
    assertThat(warnings(counting(written)))
        .containsExactly("the JDK has no " + written + ", but it has " + meant);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "IOException",
        "SSLException",
        "java.rmi.ConnectException",
        "com.acme.IOExeption",
        "Throwable",
        "java.util.zip.ZipException",
        "java.lang.OfALaterJavaException",
        "IOExcepti*"
      })
  void anExceptionThatMayExistGetsNone(String name) throws Exception {
    assertThat(warnings(counting(name))).isEmpty();
  }

  private List<String> warnings(String settings) throws Exception {
    return Stream.of(rule(settings + "\nlimit = 1/s").describe().split("; warning: "))
        .skip(1)
        .toList();
  }

  private static String counting(String exception) {
    return "jdbc {}, count-when.exception = \"" + exception + '"';
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          http-server.path = "/sign–in"         => path has U+2013, which does not match the ASCII -
          http-server {}, when.user = "O’Brien" => user has U+2019, which does not match the ASCII '
          http-server.path = "/cafe\u0301"      => path has an accent apart from its letter
          """)
  void aSpellingThatCallersHardlyUseGetsAWarning(String settings, String warning) throws Exception {
    assertThat(warnings(settings)).singleElement().asString().startsWith("a value of " + warning);
  }
}
