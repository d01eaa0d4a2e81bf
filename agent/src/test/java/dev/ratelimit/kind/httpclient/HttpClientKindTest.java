package dev.ratelimit.kind.httpclient;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.rule.Kind;
import dev.ratelimit.rule.Match;
import dev.ratelimit.rule.Setting;
import java.net.URI;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpClientKindTest {
  private final Kind kind = new HttpClientKind();

  @ParameterizedTest
  @CsvSource({
    "api.example, https://API.example.:8443, true",
    "api.example, https://api.example.org:443, false",
    "api.example:8443, https://api.example:8443, true",
    "api.example:8443, https://api.example:443, false",
    "*.example, https://eu.api.example:443, true",
    "*.example, https://example:443, false",
    "*:8080, http://any.example:8080, true",
    "api.example:*, http://api.example:8080, true",
    "::1, http://[::1]:80, true",
    "[::1]:81, http://[::1]:81, true",
    "[::1]:81, http://[::1]:80, false"
  })
  void matchesHostAndAnyGivenPort(String host, URI uri, boolean matches) {
    assertThat(kind.match(hostBlock(host)).test(new Get(uri))).isEqualTo(matches);
  }

  @ParameterizedTest
  @CsvSource({
    "https://api.example, without a scheme",
    "api.example:0, from 1 to 65535",
    "api.example:70000, from 1 to 65535",
    "api.example:https, no host name",
    "'a.example, b.example', write a list"
  })
  void badHostSaysWhatIsWrong(String host, String hint) {
    Setting block = hostBlock(host);

    kind.match(block);

    assertThat(block.problems()).singleElement().asString().contains(hint);
  }

  @ParameterizedTest
  @CsvSource({"host, api.example", "path.project, a%2Fb", "query.page, 2", "header.Accept, */*"})
  void readsKeys(String name, String value) {
    Match match = kind.match(Setting.parse("path = \"/projects/{project}/issues\""));
    Get request = new Get(URI.create("https://Api.example:443/projects/a%2fb/issues?page=2"));

    assertThat(kind.key(name, match).valueIn(request)).isEqualTo(value);
  }

  @Test
  void hasNoKeysOfInboundRequests() {
    assertThat(kind.key("client-ip", kind.match(Setting.parse("")))).isNull();
    assertThat(kind.key("cookie.sid", kind.match(Setting.parse("")))).isNull();
  }

  @Test
  void emptyPathIsTheRoot() {
    Get request = new Get(URI.create("https://api.example:443"));

    assertThat(kind.match(Setting.parse("path = /")).test(request)).isTrue();
  }

  @Test
  void describesItselfInPlainWords() {
    assertThat(kind.match(Setting.parse("")).describe()).isEqualTo("all outbound requests");
    assertThat(kind.match(Setting.parse("host = a.example, path = /v1, method = get")).describe())
        .isEqualTo("outbound GET requests to a.example for /v1");
  }

  private static Setting hostBlock(String host) {
    return Setting.parse("host = \"" + host + '"');
  }

  private static final class Get extends OutboundRequest {
    private final URI uri;

    Get(URI uri) {
      this.uri = uri;
    }

    @Override
    public String method() {
      return "GET";
    }

    @Override
    protected String rawHost() {
      return uri.getHost();
    }

    @Override
    protected int port() {
      return uri.getPort();
    }

    @Override
    protected String rawPath() {
      return uri.getRawPath();
    }

    @Override
    protected String rawQuery() {
      return uri.getRawQuery();
    }

    @Override
    protected String header(String name) {
      return name.equalsIgnoreCase("accept") ? "*/*" : null;
    }
  }
}
