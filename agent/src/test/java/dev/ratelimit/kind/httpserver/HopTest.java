package dev.ratelimit.kind.httpserver;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.rule.Addresses;
import inet.ipaddr.IPAddress;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HopTest {
  private static final List<IPAddress> RANGES =
      Stream.of(
              "10.0.0.0/8",
              "10.255.255.128/25",
              "255.255.255.255",
              "0.0.0.0",
              "0.0.0.0/0",
              "128.0.0.0/1",
              "::ffff:10.0.0.0/104",
              "::/0",
              "::1")
          .map(TrustedProxies::parseRange)
          .toList();

  private static final List<String> OCTETS = List.of("0", "1", "10", "11", "127", "128", "255");
  private static final List<String> ODD =
      List.of("", "00", "010", "256", "2550", "4294967306", "1:80", "1 ", "-1", "/", ":", "١");

  @Test
  void readsAddressesAsTheLibraryDoes() {
    Random random = new Random(11);
    for (int round = 0; round < 20_000; round++) {
      check(
          Stream.generate(() -> random.nextInt(12) == 0 ? ODD : OCTETS)
              .limit(random.nextInt(8) == 0 ? 1 + random.nextInt(5) : 4)
              .map(texts -> texts.get(random.nextInt(texts.size())))
              .collect(joining(".")));
    }
  }

  static void check(String text) {
    IPAddress address = Addresses.parse(text);
    Hop hop = Hop.parse(text);
    assertThat(hop == null ? null : hop.key())
        .as(text)
        .isEqualTo(address == null ? null : Addresses.keyOf(address));
    if (hop != null) {
      for (IPAddress range : RANGES) {
        assertThat(hop.isIn(new Hop.Range(range)))
            .as("%s in %s", text, range)
            .isEqualTo(range.contains(address));
      }
    }
  }
}
