package dev.ratelimit.rule;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AdminTest extends RulesFileFixture {
  private static String listeningOn(String address) {
    return "rules {}\nadmin.listen = \"" + address + "\"\n";
  }

  @ParameterizedTest
  @CsvSource({
    "127.0.0.1:9464, /127.0.0.1:9464",
    "LocalHost:0, /127.0.0.1:0",
    "0.0.0.0:65535, /0.0.0.0:65535",
    "[::1]:80, /[0:0:0:0:0:0:0:1]:80"
  })
  void anAddressIsReadWithoutAName(String text, String address) throws Exception {
    assertThat(read(listeningOn(text)).admin().address()).hasToString(address);
  }

  @ParameterizedTest
  @ValueSource(strings = {"9464", ":9464", "127.0.0.1", "shop.invalid:1", "256.0.0.1:1", "::1:80"})
  void whatIsNoLiteralAndPortGetsAnExample(String text) throws Exception {
    assertThat(problems(listeningOn(text)))
        .singleElement()
        .asString()
        .startsWith("r.conf:2: listen takes an IP address and a port, as in \"127.0.0.1:9464\"");
  }

  @Test
  void otherSlipsAreNamed() throws Exception {
    assertThat(problems(listeningOn("127.0.0.1:65536")))
        .containsExactly("r.conf:2: the highest port is 65535, not 65536");
    assertThat(problems(listeningOn("[1:2]:80")))
        .containsExactly("r.conf:2: [1:2] is not an IPv6 address");
    assertThat(problems("rules {}\nadmin.token = abc"))
        .containsExactly("r.conf:2: token has no effect without admin.listen");
    assertThat(problems("rules {}\nadmin.lisen = 1")).singleElement().asString().contains("listen");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"sesame street\"",
        "sesame:street",
        "sesame#street",
        "sesame$street",
        "sesame==",
        "a@sesame",
        "a+sesame",
        "a,sesame",
        "\"a\"sesame\"",
        "\"sesame",
        "\"sesame\\street\"",
        "[sesame]"
      })
  void aBadTokenIsNeverRepeated(String token) throws Exception {
    assertThat(problems(listeningOn("127.0.0.1:0") + "admin.token = " + token + "\n"))
        .isNotEmpty()
        .noneMatch(problem -> problem.contains("sesame"));
  }
}
