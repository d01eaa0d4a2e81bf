package dev.ratelimit.rule;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.kind.httpserver.FakeRequest;
import dev.ratelimit.limit.TokenBucket;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OverridesTest extends RulesFileFixture {
  private Rule rule;

  @Test
  void theFirstMatchWinsBeItExactOrAGlob() throws Exception {
    read(
        "limit = 1/s",
        """
        { key = gold-1, limit = 2/s }, { key = "gold-*", limit = 3/s }, { key = [gold-2, tin], limit = 4/s }
        """);

    assertThat(permitsOf("gold-1")).isEqualTo(2);
    assertThat(permitsOf("gold-2")).isEqualTo(3);
    assertThat(of("silver")).isNull();
  }

  @Test
  void aClientCannotClaimAnAddressInItsHeader() throws Exception {
    read("limit = 1/s", "{ key = [\"10.1.0.0/16\", 10.2.0.1, \"10.3.*\"], limit = unlimited }");

    for (String address : List.of("10.1.0.1", "10.2.0.1", "10.3.0.1")) {
      assertThat(of(address)).isNull();
      assertThat(of(new FakeRequest("GET /").from(address))).isSameAs(Allowance.EXEMPT);
    }
  }

  @Test
  void whatAnOverrideLeavesOutIsTheRulesButABurstStaysWithItsLimit() throws Exception {
    read(
        "limit = 10/s, burst = 20, concurrency = 3",
        """
        { key = a, limit = 500/s }, { key = b, burst = 70 }
        { key = c, limit = unlimited }, { key = d, concurrency = adaptive }
        """);

    assertThat(of("a").limits.get(0)).isInstanceOf(TokenBucket.class);
    assertThat(Stream.of("a", "b", "d").map(key -> of(key).limits.get(0).capacity()))
        .containsExactly(500L, 70L, 20L);
    assertThat(of("c").limits).isEmpty();
    assertThat(of("c").concurrency).isEqualTo(3);
    assertThat(of("d").adaptive).isTrue();
    assertThat(rule.policies().needOutcome()).isTrue();
  }

  @Test
  void aLongValueMatchesWholeOrByItsStart() throws Exception {
    String token = "x".repeat(300);
    read("limit = 1/s", "{ key = " + token + "a, limit = 2/s }, { key = \"xx*\", limit = 3/s }");

    assertThat(permitsOf(token + "a")).isEqualTo(2);
    assertThat(permitsOf(token + "b")).isEqualTo(3);
  }

  @Test
  void thousandsOfOverridesAreEachFoundAndNoneIsShown() throws Exception {
    read(
        "limit = 1/s",
        IntStream.rangeClosed(1, 3000)
            .mapToObj(n -> "{ key = secret" + n + ", limit = " + n + "/s }")
            .collect(joining("\n")));

    assertThat(permitsOf("secret2999")).isEqualTo(2999);
    assertThat(rule.describe()).contains("2,995 more overrides").doesNotContain("secret");
  }

  private void read(String settings, String overrides) throws Exception {
    rule =
        rule("http-server {}, key = header.K, " + settings + ", overrides = [" + overrides + "]");
  }

  private long permitsOf(String key) {
    return of(key).limits.get(0).rate().permits();
  }

  private Allowance of(String key) {
    return of(new FakeRequest("GET /").with("K", key));
  }

  private Allowance of(Call call) {
    return rule.policies().overrides.apply(rule.counting().keyOf(call));
  }
}
