package dev.ratelimit.kind.http;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CanonicalPathTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "/login",
        "/login/",
        "//login",
        "/%6cogin",
        "/%6Cogin",
        "/login;x=1",
        "/a/../login",
        "/./login/.",
        "/a/%2e%2E/login",
        "/a/..;x/login",
        "/;x/login/;y",
        "/../../login",
        "/a//../login",
        "login"
      })
  void everySpellingOfAPathCountsAsThatPath(String spelling) {
    assertThat(CanonicalPath.of(spelling)).isEqualTo("/login");
  }

  @ParameterizedTest
  @CsvSource({
    "'', /",
    "/.., /",
    "/caf%C3%A9, /café",
    "/a+b%20c, /a+b c",
    "/%256cogin, /%6cogin",
    "/a%3Bb, /a;b",
    "/a%2fb/c, /a%2Fb/c",
    "/a%2F..%2Fb, /a%2F..%2Fb",
    "/.well-known/..., /.well-known/...",
    "/Login, /Login"
  })
  void decodesOnceAndKeepsWhatTellsPathsApart(String raw, String canonical) {
    assertThat(CanonicalPath.of(raw)).isEqualTo(canonical);
  }

  @ParameterizedTest
  @ValueSource(strings = {"/%", "/%4", "/%zz", "/%4z", "/%z4", "/100%/a", "/%-1", "/%４１"})
  void malformedEscapeStaysAsItIs(String raw) {
    assertThat(CanonicalPath.of(raw)).isEqualTo(raw);
  }

  @Test
  void overlongUtf8IsNoDot() {
    assertThat(CanonicalPath.of("/a/%c0%ae%c0%ae/b")).startsWith("/a/\uFFFD").endsWith("/b");
  }

  @Property(seed = "1", tries = 2000)
  void anyTextBecomesAPathWithoutEmptyOrDotSegments(
      @ForAll @Chars({'/', '.', '%', '2', 'e', 'f', ';'}) @StringLength(max = 14) String raw) {
    String path = CanonicalPath.of(raw);

    assertThat(path).matches("/|(/(?!\\.\\.?(/|$))[^/]+)+");
    assertThat(CanonicalPath.of("//" + raw)).isEqualTo(path);
  }
}
