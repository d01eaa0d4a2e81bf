package dev.ratelimit.rule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.kind.httpserver.FakeRequest;
import dev.ratelimit.kind.jdbc.JdbcCall;
import dev.ratelimit.kind.jdbc.Sql;
import java.io.FileNotFoundException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Conditions compare each key as the rest of a rules file does. */
class ConditionTest extends RulesFileFixture {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          when { method = get }                             | HEAD /a         | true
          when { method = HEAD }                            | GET /a          | false
          when { path = "/a/" }                             | GET //%61;x     | true
          when { path = "/a/*" }                            | GET /a/b/c      | true
          when { path = "/*/c" }                            | GET /a/b/c      | false
          when { host = "*.EXAMPLE" }                       | GET /           | true
          when { header.x-plan = gold }                     | GET /           | true
          when { "header.X-Plan" = Gold }                   | GET /           | false
          when { request.header.X-Plan = "g*" }             | GET /           | true
          when { header.X-Absent = "*" }                    | GET /           | false
          unless { header.X-Absent = "*" }                  | GET /           | true
          when { "header.X-Absent or query.q" = 007 }       | GET /?q=007     | true
          when { "header.X-Plan or query.q" = 007 }         | GET /?q=007     | false
          when { method = GET, path = /b }                  | GET /a          | false
          when = [{ method = PUT }, { path = /a }]          | GET /a          | true
          when { path = "/*", "path.id" = 7 }               | GET /7          | true
          when { method = GET }, unless { path = /a }       | GET /a          | false
          when { query.ip = "10.1.0.0/16" }                 | GET /?ip=10.1.2.3 | true
          when { query.ip = "10.1.0.0/16" }                 | GET /?ip=x.example | false
          """)
  void ofARequest(String condition, String line, boolean applies) throws Exception {
    Rule rule = rule("http-server { path = \"/{id}/**\" }, limit = 1/s, " + condition);
    Call call = new FakeRequest(line).with("Host", "Shop.example").with("X-Plan", "gold");

    assertThat(rule.policies().applies.test(call)).isEqualTo(applies);
  }

  @ParameterizedTest
  @CsvSource({
    "10.0.0.0/8, 10.200.1.1, true",
    "10.0.0.0/8, 11.0.0.1, false",
    "10.0.0.0/8, ::ffff:10.0.0.1, true",
    "10.0.0.7, 10.0.0.7, true",
    "10.0.0.7, 10.0.0.70, false",
    "10.0.*, 10.0.3.4, true",
    "0.0.0.0/0, 2001:db8::1, false",
    "2001:db8::/32, 2001:db8:1::1, true",
    "2001:db8::1, 2001:db8::2, true",
    "2001:db8::1, 2001:db8:0:1::1, false"
  })
  void ofAnAddress(String value, String peer, boolean applies) throws Exception {
    Rule rule = rule("http-server {}, limit = 1/s, when.client-ip = \"" + value + '"');

    assertThat(rule.policies().applies.test(new FakeRequest("GET /").from(peer)))
        .isEqualTo(applies);
  }

  private record Statement(Sql sql, String rawUrl) implements JdbcCall {}

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          statement = write              | INSERT INTO a VALUES (1)          | true
          statement = write              | SELECT * FROM a                   | false
          statement = delete             | SELECT * FROM a; DELETE FROM b    | true
          table = B                      | SELECT * FROM a JOIN s.b ON x     | true
          table = "audit.*"              | DELETE FROM audit.log             | true
          table = "audit.*"              | DELETE FROM shop.log              | false
          sql = "delete  FROM a"         | DELETE FROM a                     | true
          sql = "* where n = ?"          | DELETE FROM a WHERE n = 5         | true
          url = "JDBC:h2:mem:shop"       | DELETE FROM a                     | true
          """)
  void ofAStatement(String clause, String sql, boolean applies) throws Exception {
    Rule rule = rule("jdbc {}, limit = 1/s, when { " + clause + " }");
    Call call = new Statement(Sql.of(sql), "jdbc:h2:mem:shop;MODE=MySQL");

    assertThat(rule.policies().applies.test(call)).isEqualTo(applies);
  }

  private record Failure(int status, Throwable exception) implements Outcome {}

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          status = 5XX                         | true
          status = 50x                         | true
          status = ["4*", 500]                 | false
          exception = java.io.IOException      | true
          exception = Throwable                | true
          exception = "java.io.*"              | true
          exception = RuntimeException         | false
          response.Location = "*"              | false
          """)
  void ofAnOutcome(String clause, boolean counts) throws Exception {
    Rule rule = rule("http-client {}, limit = 1/s, count-when { " + clause + " }");
    Outcome outcome = new Failure(503, new FileNotFoundException());

    assertThat(rule.policies().countWhen.test(outcome)).isEqualTo(counts);
  }

  @Test
  void tellsHooksWhichKeysItReads() throws Exception {
    Counting plain = rule("method = a.B.c, limit = 1/s, count-when.result = 0").counting();
    Counting tenant = rule("jdbc {}, limit = 1/s, unless.Request.User = root").counting();

    assertThat(plain.readsCall()).isFalse();
    assertThat(tenant.readsCall()).isTrue();
    assertThat(List.of("request", "request.user")).allMatch(tenant::uses);
    assertThat(tenant.uses("user")).isFalse();
  }

  @Test
  void aCostTakesTheFirstKeyPresent() throws Exception {
    Rule rule = rule("http-server {}, limit = 9/s, cost = \"header.X-Cost or query.n\"");

    assertThat(rule.counting().costOf(new FakeRequest("GET /?n=4"))).isEqualTo(4);
  }
}
