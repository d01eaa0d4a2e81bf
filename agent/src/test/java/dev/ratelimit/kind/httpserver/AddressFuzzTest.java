package dev.ratelimit.kind.httpserver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.fuzz.FuzzTarget;
import dev.ratelimit.rule.Addresses;
import dev.ratelimit.rule.Setting;
import inet.ipaddr.IPAddress;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.regex.Pattern;

/** Takes the input as an address, as a range, and as an X-Forwarded-For header. */
class AddressFuzzTest extends FuzzTarget {
  private static final String OCTET = "(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
  private static final Pattern IPV4 = Pattern.compile("(" + OCTET + "\\.){3}" + OCTET);
  private static final Pattern IPV6 = Pattern.compile("(\\p{XDigit}{0,4}:){2,7}\\p{XDigit}{0,4}");

  private final TrustedProxies proxies =
      new TrustedProxies(Setting.parse("p = [\"10.0.0.0/8\", \"fd00::/8\"]").get("p"));

  @Override
  protected List<String> seeds() {
    return List.of(
        "203.0.113.9",
        "2001:db8:1:2:aaaa:0:0:1",
        "::ffff:cb00:7109",
        "fe80::1%eth0",
        "10.1.0.0/16",
        "::ffff:10.0.0.0/104",
        "junk, 198.51.100.1:50123 ,10.9.9.9,",
        "[2001:db8::7]:443, fd00::1");
  }

  @Override
  protected void check(String text) {
    HopTest.check(text);
    IPAddress address = Addresses.parse(text);
    if (IPV4.matcher(text).matches()) {
      assertThat(Addresses.keyOf(text)).isEqualTo(text);
    } else if (IPV6.matcher(text).matches()) {
      assertThat(address == null ? null : address.getBytes()).isEqualTo(bytesByTheJdk(text));
    }
    if (address != null) {
      assertThat(address.isMultiple()).isFalse();
      IPAddress counted = Addresses.parseRange(Addresses.keyOf(address));
      assertThat(counted.contains(address)).isTrue();
      assertThat(Addresses.keyOf(counted)).isEqualTo(Addresses.keyOf(address));
    }
    IPAddress range = parsedOrNull(TrustedProxies::parseRange, text);
    if (range != null) {
      assertThat(range.contains(Addresses.parse(range.getLower().withoutPrefixLength().toString())))
          .isTrue();
    }

    assertThat(clientOf("192.0.2.1", text)).isEqualTo("192.0.2.1");
    assertThat(clientOf("10.0.0.1", text + ", 192.0.2.1, fd00::1")).isEqualTo("192.0.2.1");
    assertThat(clientOf("10.0.0.1", text)).matches("[0-9.]{7,15}|[0-9a-f:]{2,21}/64");
  }

  private String clientOf(String peer, String forwarded) {
    return proxies.clientOf(
        new FakeRequest("GET /").from(peer).with(TrustedProxies.HEADER, forwarded));
  }

  /** The JDK looks up no name that stands in brackets. */
  private static byte[] bytesByTheJdk(String ipv6) {
    try {
      return InetAddress.getAllByName('[' + ipv6 + ']')[0].getAddress();
    } catch (UnknownHostException malformed) {
      return null;
    }
  }
}
