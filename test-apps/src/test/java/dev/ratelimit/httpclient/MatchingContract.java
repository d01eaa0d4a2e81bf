package dev.ratelimit.httpclient;

import static dev.ratelimit.httpclient.Sender.OK;
import static dev.ratelimit.httpclient.Sender.refusedBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.harness.Rules;
import dev.ratelimit.httpclient.Partner.Arrival;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The part of {@link HttpClientContract} about match settings and keys. */
interface MatchingContract extends Sending {
  @Test
  @Rules("named { http-client { host = \"LOCALHOST\", path = /named }, limit = \"0/s\" }")
  default void matchesTheHost() {
    String byName = "http://localhost:" + partner().port() + "/named";

    assertThat(courier().jvm().ask("send", byName)).startsWith(refusedBy("named"));
    assertThat(courier().send("/named")).isEqualTo(OK);
  }

  @ParameterizedTest
  @ValueSource(strings = {"/login/", "/%6cogin", "/login;x=1", "/a/../login", "/login?a=/b#c"})
  @Rules("login { http-client { path = /login }, limit = \"0/s\" }")
  default void matchesAPathHoweverItIsSpelled(String path) {
    assertThat(courier().send(path)).startsWith(refusedBy("login"));
    assertThat(partner().paths()).isEmpty();
  }

  @Test
  @Rules("verbs { http-client { path = /verbs, method = [GET, PUT] }, limit = \"0/s\" }")
  default void matchesTheMethodAndGetCoversHead() {
    for (String method : List.of("GET", "HEAD", "PUT", "POST", "DELETE")) {
      courier().send("/verbs method=" + method);
    }

    assertThat(partner().arrivals()).extracting(Arrival::method).containsExactly("POST", "DELETE");
  }

  @ParameterizedTest
  @CsvSource({
    "path, /by-path/a, /by-path/b",
    "segment, /by-segment/a/x, /by-segment/b/x",
    "method, /by-method, /by-method method=POST",
    "header, /by-header X-Tenant=a, /by-header X-Tenant=b",
    "query, /by-query?x=1&tenant=a, /by-query?x=1&tenant=b"
  })
  @Rules(
      """
      path { http-client { path = "/by-path/*" }, key = path, limit = "1/h", max-wait = 0 }
      segment {
        http-client { path = "/by-segment/{id}/x" }, key = path.id, limit = "1/h", max-wait = 0
      }
      method { http-client { path = /by-method }, key = method, limit = "1/h", max-wait = 0 }
      header {
        http-client { path = /by-header }, key = header.x-tenant, limit = "1/h", max-wait = 0
      }
      query { http-client { path = /by-query }, key = query.tenant, limit = "1/h", max-wait = 0 }
      """)
  default void countsKeysApart(String rule, String one, String other) {
    courier().passes(1, one, rule);
    courier().passes(1, other, rule);

    assertThat(partner().paths()).hasSize(2);
  }

  @Test
  @Rules("host { http-client { path = /by-host }, key = host, limit = \"1/h\", max-wait = 0 }")
  default void countsHostsApart() {
    courier().passes(1, "/by-host", "host");

    assertThat(courier().jvm().ask("send", "http://localhost:" + partner().port() + "/by-host"))
        .isEqualTo(OK);
  }
}
