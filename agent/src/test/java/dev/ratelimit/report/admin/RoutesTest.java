package dev.ratelimit.report.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.report.Snapshot;
import dev.ratelimit.rule.Admin;
import dev.ratelimit.rule.Setting;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Who gets what. No socket is opened, so the address may be any. */
class RoutesTest {
  private static String answer(String host, String token, String head) {
    String settings = "listen = \"" + host + ":9464\"" + (token == null ? "" : ",token=" + token);
    Routes routes = new Routes(Admin.read(Setting.parse(settings)), Snapshot::new);
    return new String(routes.answer(new Request(head)).bytes(true), UTF_8);
  }

  @ParameterizedTest
  @CsvSource({
    "127.0.0.1,       , /,            Host: 127.0.0.1:9464,              200",
    "127.0.0.1,       , /?x=1,        host: LOCALHOST:8000,              200",
    "[::1],           , /status.json, Host: [::1]:9464,                  200",
    "127.0.0.1,       , /other,       Host: localhost,                   404",
    "127.0.0.1,       , /,            Host: shop.example,                403",
    "127.0.0.1,       , /metrics,     Host: 127.0.0.1.shop.example:9464, 403",
    "127.0.0.1,       , /status.json, Host: localhost.shop.example,      403",
    "127.0.0.1, sesame, /,            Host: localhost,                   401",
    "0.0.0.0,         , /metrics,     Host: shop.example,                200",
    "0.0.0.0,         , /,            Host: localhost,                   403",
    "0.0.0.0,         , /status.json, Authorization: Bearer null,        403",
    "0.0.0.0,   sesame, /metrics,     Host: shop.example,                200",
    "0.0.0.0,   sesame, /status.json, Host: localhost,                   401",
    "0.0.0.0,   sesame, /,            Authorization: Bearer sesam,       401",
    "0.0.0.0,   sesame, /,            Authorization: Bearer,             401",
    "0.0.0.0,   sesame, /,            Authorization: Basic %%%,          401",
    "0.0.0.0,   sesame, /,            Authorization: Bearer sesame,      200",
    "0.0.0.0,   sesame, /status.json, Authorization: Basic bWU6c2VzYW1l, 200"
  })
  void access(String host, String token, String path, String header, int status) {
    assertThat(answer(host, token, "GET " + path + " HTTP/1.1\r\n" + header))
        .startsWith("HTTP/1.1 " + status)
        .doesNotContain("sesame");
  }

  @Test
  void onlyReadingIsUnderstood() {
    assertThat(answer("127.0.0.1", null, "POST /metrics HTTP/1.1")).startsWith("HTTP/1.1 405");
    assertThat(answer("127.0.0.1", null, "hello")).startsWith("HTTP/1.1 400");
  }

  @Test
  void thePageMayRunNothingButItsOwnScript() {
    assertThat(answer("127.0.0.1", null, "GET / HTTP/1.0"))
        .contains("Content-Security-Policy: default-src 'none';", "script-src 'sha256-")
        .doesNotContain("unsafe-");
  }
}
