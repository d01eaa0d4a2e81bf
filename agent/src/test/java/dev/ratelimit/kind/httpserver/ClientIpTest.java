package dev.ratelimit.kind.httpserver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.kind.OwnLoader;
import dev.ratelimit.rule.Kind;
import dev.ratelimit.rule.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClientIpTest {
  private static final String FORWARDED = "X-Forwarded-For";
  private static final String PROXIES = "trusted-proxies = [\"10.0.0.0/8\", \"fd00::/8\", \"::1\"]";

  private final List<String> log = new ArrayList<>();
  private final Kind kind = new HttpServerKind(log::add);

  @ParameterizedTest
  @CsvSource({
    "203.0.113.9, 203.0.113.9",
    "2001:db8:1:2:aaaa:0:0:1, 2001:db8:1:2::/64",
    "[2001:DB8:1:2::bbbb], 2001:db8:1:2::/64",
    "fe80:0:0:0:1:2:3:4%eth0, fe80::/64",
    "::ffff:203.0.113.9, 203.0.113.9",
    "0:0:0:0:0:ffff:cb00:7109, 203.0.113.9",
    "unix:/run/app.sock, unix:/run/app.sock",
    ","
  })
  void untrustedPeerCountsAsItselfWhateverItForges(String peer, String key) {
    FakeRequest request = from(peer).with(FORWARDED, "198.51.100.1");

    assertThat(clientIp("", request)).isEqualTo(key);
    assertThat(clientIp(PROXIES, request)).isEqualTo(key);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          198.51.100.1                        | 198.51.100.1
          192.0.2.66, 198.51.100.1            | 198.51.100.1
          junk, 198.51.100.1 ,10.9.9.9,       | 198.51.100.1
          198.51.100.1:50123                  | 198.51.100.1
          ::ffff:198.51.100.1                 | 198.51.100.1
          198.051.100.001                     | 198.51.100.1
          [2001:db8::7]:443, fd00::1          | 2001:db8::/64
          10.1.1.1, 10.2.2.2                  | 10.1.1.1
          192.0.2.66, unknown, 10.2.2.2       | 10.2.2.2
          """)
  void trustedPeerCountsAsTheRightmostUntrustedHop(String header, String key) {
    assertThat(clientIp(PROXIES, from("10.0.0.1").with(FORWARDED, header))).isEqualTo(key);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        ",",
        "localhost",
        "*",
        "1.2.3",
        "12345",
        "1.2.3.*",
        "1.2.3.0/24",
        "0x7f.0.0.1",
        "1.2.3.256",
        "[",
        "[]",
        ":",
        "%"
      })
  void textThatIsNoAddressMakesNoKeyAndIsNotLookedUp(String header) {
    assertThat(clientIp(PROXIES, from("10.0.0.1").with(FORWARDED, header))).isEqualTo("10.0.0.1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"10.0.0.1", "::ffff:10.0.0.1", "0:0:0:0:0:0:0:1"})
  void repeatedHeaderLinesAreOneList(String proxy) {
    FakeRequest request =
        from(proxy)
            .with(FORWARDED, "192.0.2.66")
            .with(FORWARDED, "198.51.100.1")
            .with(FORWARDED, "10.2.2.2");

    assertThat(clientIp(PROXIES, request)).isEqualTo("198.51.100.1");
  }

  @ParameterizedTest
  @CsvSource({"10.1.2.3/8, 10.200.0.1", "::ffff:10.0.0.0/104, 10.200.0.1", "0.0.0.0/0, 192.0.2.1"})
  void rangeCoversItsWholeBlock(String range, String proxy) {
    FakeRequest request = from(proxy).with(FORWARDED, "2001:db8::1");

    assertThat(clientIp("trusted-proxies = \"" + range + '"', request)).isEqualTo("2001:db8::/64");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "proxy.example",
        "10.0.0.0/33",
        "10.0.0.0/4294967296",
        "ff::/10455555555555555555555",
        "10",
        "*",
        "10.0.0.1:80"
      })
  void trustedProxyMustBeAnAddressOrRange(String text) {
    Setting file = Setting.parse("trusted-proxies = \"" + text + '"');

    kind.configuredBy(file);

    assertThat(file.problems()).singleElement().asString().contains(text, "no IP address or range");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "10.0.0.1",
        "127.0.0.1",
        "172.31.0.1",
        "192.168.0.1",
        "100.64.0.1",
        "::1",
        "fd12::1"
      })
  void privatePeerThatForwardsWithoutTrustedProxiesIsLoggedOnce(String peer) {
    clientIp("", from(peer));
    assertThat(log).isEmpty();

    clientIp("", from(peer).with(FORWARDED, "198.51.100.1"));
    clientIp("", from(peer).with(FORWARDED, "198.51.100.2"));

    assertThat(log).singleElement().asString().contains(peer, "trusted-proxies", "share");
  }

  @ParameterizedTest
  @ValueSource(strings = {"203.0.113.9", "172.32.0.1", "172.160.0.1", "100.1.0.1", "2001:db8::1"})
  void publicPeerThatForwardsIsNotLogged(String peer) {
    clientIp("", from(peer).with(FORWARDED, "198.51.100.1"));

    assertThat(log).isEmpty();
  }

  @Test
  void ipv4PeerDoesNotLoadTheAddressLibrary() throws Exception {
    OwnLoader loader = new OwnLoader("dev.ratelimit.");
    UnaryOperator<String> keyOfPeer = loader.instantiate(KeyOfPeer.class);

    assertThat(keyOfPeer.apply("10.0.0.1")).isEqualTo("10.0.0.1");
    assertThat(loader.requested()).noneMatch(name -> name.startsWith("inet."));

    assertThat(keyOfPeer.apply("::1")).isEqualTo("::/64");
    assertThat(loader.requested()).anyMatch(name -> name.startsWith("inet."));
  }

  public static final class KeyOfPeer implements UnaryOperator<String> {
    @Override
    public String apply(String peer) {
      return new ClientIpTest().clientIp("", from(peer));
    }
  }

  private static FakeRequest from(String peer) {
    return new FakeRequest("GET /").from(peer);
  }

  private String clientIp(String hocon, FakeRequest request) {
    return kind.configuredBy(Setting.parse(hocon)).fallbackKey().valueIn(request);
  }
}
