package dev.ratelimit.kind.httpserver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.ratelimit.rule.Key;
import dev.ratelimit.rule.Kind;
import dev.ratelimit.rule.Match;
import dev.ratelimit.rule.Setting;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpServerKindTest {
  private final Kind kind = new HttpServerKind(line -> {});

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                               | DELETE /any      | true
          path = /login, method = post     | POST //%6cogin/  | true
          path = /login, method = post     | GET /login       | false
          path = /login, method = post     | POST /logout     | false
          path = [/a, /b]                  | GET /b           | true
          method = GET                     | HEAD /           | true
          method = HEAD                    | GET /            | false
          host = "*.SHOP.example"          | GET /            | true
          host = shop.example              | GET /            | false
          """)
  void everyGivenSettingMustMatch(String block, String request, boolean matches) {
    assertThat(match(block).test(new FakeRequest(request).with("Host", "WWW.Shop.example.")))
        .isEqualTo(matches);
  }

  @Test
  void requestWithoutAHostMatchesNoNamedHost() {
    assertThat(match("host = shop.example").test(new FakeRequest("GET /"))).isFalse();
  }

  @Test
  void describesItselfInPlainWords() {
    assertThat(match("").describe()).isEqualTo("all inbound requests");
    assertThat(match("method = [post, put], path = /login, host = a.example").describe())
        .isEqualTo("POST or PUT requests to /login on a.example");
  }

  @Test
  void reportsEveryMistakeWithItsLine() {
    Setting block = Setting.parse("pth = /a\nmethod = PSOT\nhost = \"a:80\"\npath = login");

    kind.match(block);

    assertThat(block.problems())
        .satisfiesExactlyInAnyOrder(
            line -> assertThat(line).contains("rules.conf:1:", "pth", "path"),
            line -> assertThat(line).contains("rules.conf:2:", "no HTTP method"),
            line -> assertThat(line).contains("rules.conf:3:", "has a port"),
            line -> assertThat(line).contains("rules.conf:4:", "slash"));
  }

  @ParameterizedTest
  @CsvSource({
    "METHOD, GET, false",
    "host, shop.example, false",
    "path, /users/a b/orders, false",
    "path.id, a b, false",
    "user, ann, false",
    "Header.x-api-KEY, first, true",
    "header.X-Empty, , true",
    "header.X-Absent, , true",
    "cookie.sid, s=1, true",
    "cookie.late, 2, true",
    "cookie.SID, , true",
    "query.q, é &+, true",
    "query.key, encoded, true",
    "query.bad, %zz%, true",
    "query.flag, , true",
    "query.Q, , true"
  })
  void readsKeys(String name, String value, boolean secret) {
    FakeRequest request =
        new FakeRequest(
                "get /users/a%20b/orders/?qq=0&&flag&q=%C3%A9+%26%2B&q=2&%6bey=encoded&bad=%zz%")
            .with("Host", "Shop.Example")
            .with("User", "ann")
            .with("X-Api-Key", "first")
            .with("X-Api-Key", "second")
            .with("X-Empty", "")
            .with("Cookie", "xsid=0; bare; sid=\"s=1\" ; sid=other")
            .with("Cookie", "late=2");
    Key key = kind.key(name, match("path = [/ping, \"/teams/{id}\", \"/users/{id}/**\"]"));

    assertThat(key.valueIn(request)).isEqualTo(value);
    assertThat(key.isSecret()).isEqualTo(secret);
  }

  @Test
  void keyIsMissingWhereTheApplicationThrows() {
    assertThat(kind.key("user", match("")).valueIn(new FakeRequest("GET /"))).isNull();
  }

  @ParameterizedTest
  @CsvSource({"path.user, {user}", "header., needs a name", "header.X Key, no valid name"})
  void keyThatCanNeverBeReadIsAnError(String name, String hint) {
    Match match = match("path = \"/users/{id}\"");

    assertThatIllegalArgumentException()
        .isThrownBy(() -> kind.key(name, match))
        .withMessageContaining(hint);
  }

  @Test
  void knowsNoKeyOfAnotherKind() {
    assertThat(kind.key("arg0", match(""))).isNull();
  }

  private Match match(String hocon) {
    Setting block = Setting.parse(hocon);
    Match match = kind.match(block);
    assertThat(block.problems()).isEmpty();
    return match;
  }
}
