package dev.ratelimit.kind.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PathPatternTest {
  @ParameterizedTest
  @CsvSource({
    "/, /, true",
    "/, /a, false",
    "/login/, /login, true",
    "/login, /login/help, false",
    "/login, /logins, false",
    "/login, /LOGIN, false",
    "/caf%C3%A9, /café, true",
    "/a%C2%A0b, /a\u00A0b, true",
    "/users/{id}, /users/7, true",
    "/users/{id}, /users, false",
    "/users/{id}, /users/7/orders, false",
    "/*/edit, /a/edit, true",
    "/*/edit, /a/b/edit, false",
    "/files/*.pdf, /files/a.pdf, true",
    "/files/*.pdf, /files/old/a.pdf, false",
    "/**/*.pdf, /files/old/a.pdf, true",
    "/a/**/z, /a/z, true",
    "/api/*, /api, true",
    "/api/*, /api/v1/users, true",
    "/api/*, /apis, false",
    "/*, /, true"
  })
  void matchesWholeSegments(String pattern, String path, boolean matches) {
    assertThat(new PathPattern(pattern).matches(path)).isEqualTo(matches);
  }

  @Test
  void variableIsTheSegmentOfTheAlignmentThatMatched() {
    PathPattern pattern = new PathPattern("/**/{id}/edit");

    assertThat(pattern.segmentAt(pattern.indexOfVariable("id"), "/a/edit/b/edit")).isEqualTo("b");
    assertThat(pattern.segmentAt(pattern.indexOfVariable("id"), "/a/view")).isNull();
  }

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void manyWildcardsOverALongPathNeitherHangNorOverflowTheStack() {
    PathPattern pattern = new PathPattern("/**/a*a".repeat(30) + "/b");
    String path = "/aaa".repeat(200_000);

    assertThat(pattern.matches(path)).isFalse();
    assertThat(pattern.matches(path + "/b")).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "login, \"/login\"",
    "*.jsp, \"/**/*.jsp\"",
    "https://a.example/login, is a URL",
    "/search?q=1, query.NAME",
    "/a;b, can never match",
    "/a/../b, can never match",
    "/api**, ** inside a segment",
    "/{name}.json, whole segment",
    "/{id:[0-9]+}, whole segment",
    "/{id}/{id}, twice"
  })
  void badPatternSaysWhatIsWrong(String pattern, String hint) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new PathPattern(pattern))
        .withMessageContaining(hint);
  }

  @Property(seed = "2", tries = 3000)
  void agreesWithARegularExpression(
      @ForAll("patterns") List<String> pattern, @ForAll("paths") List<String> path) {
    StringBuilder regex = new StringBuilder();
    for (String segment : pattern) {
      regex.append(segment.equals("**") ? "(/\\w+)*" : "/" + segment.replace("*", "\\w*"));
    }
    String text = "/" + String.join("/", path);

    assertThat(new PathPattern("/" + String.join("/", pattern)).matches(text))
        .isEqualTo((path.isEmpty() ? "" : text).matches(regex.toString()));
  }

  @Provide
  Arbitrary<List<String>> patterns() {
    return Arbitraries.of("a", "b", "a*", "*b", "**").list().ofMaxSize(5);
  }

  @Provide
  Arbitrary<List<String>> paths() {
    return Arbitraries.of("a", "b", "ab").list().ofMaxSize(6);
  }
}
