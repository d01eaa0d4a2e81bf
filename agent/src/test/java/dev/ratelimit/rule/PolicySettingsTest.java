package dev.ratelimit.rule;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolicySettingsTest extends RulesFileFixture {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          http-server {} | when = gold                            | when takes a block
          http-server {} | unless {}                              | unless is an empty block
          http-server {} | when.headers.X = a                     | did you mean "header.X"?
          http-server {} | when.client-ip = gold                  | is no IP address or range
          http-server {} | when.method = FETCH                    | is no HTTP method
          http-server {} | when.path = "/users/:id"               | write {id}
          http-server {} | when.path = "/api/.*"                  | no regular expression
          http-server {} | when.path = "/a,/b"                    | write a list
          jdbc {}        | when.sql = "insert into orders%"       | write * for any text
          jdbc {}        | key = table, overrides = [{key = "p*", limit = 9/s}, {key = pa, limit = 8/s}] | put this one first
          http-server {} | when.path = login                      | must start with a slash
          method = a.B.c | when { arg0 = a, arg0.id = b }         | would replace each other
          method = a.B.c | when { arg0.id = b, arg0 = a }         | would replace each other
          http-server {} | count-when.stauts = 401                | did you mean "status"?
          http-server {} | count-when.status = 4001               | is no HTTP status
          http-server {} | count-when.result = 1                  | unknown key "result"
          jdbc {}        | count-when.status = 500                | use one of exception, result
          jdbc {}        | key = request.heder.X                  | did you mean "header.X"?
          jdbc {}        | key = request.path.id                  | use request.path
          jdbc {}        | block-for = 1h                         | while max-wait is forever
          jdbc {}        | reject.status = 503                    | reject has no effect on jdbc calls
          http-client {} | headers = always                       | it is for http-server
          http-server {} | headers = allways                      | did you mean "always"?
          http-server {} | block-for = 60                         | needs a unit
          http-server {} | block-for = 0                          | must be longer than 0
          http-server {} | breaker = true                         | breaker takes a block
          http-server {} | breaker.failure-rate = 0.5             | a percentage from 1 to 100
          http-server {} | breaker.min-call = 5                   | did you mean "min-calls"?
          http-server {} | concurrency = auto                     | a whole number or adaptive
          http-server {} | reject.status = 302                    | an HTTP status that has a body
          http-server {} | reject.body { error = busy }           | between triple quotes
          http-server {} | reject.content-type = html             | is no content type
          http-server {} | reject.return = 1                      | use status, body or content-type
          method = a.B.c | reject.status = 503                    | use throw or return
          method = a.B.c | reject { throw = a.B, return = 1 }     | either throw = CLASS or return
          method = a.B.c | reject.throw = "new a.B()"             | is no class name
          method = a.B.c | overrides { key = a, limit = 2/s }     | no effect without a key
          method = a.B.c | key = arg0, overrides = [gold]         | an override is a block
          method = a.B.c | key = arg0, overrides { limit = 2/s }  | must say for which values
          method = a.B.c | key = arg0, overrides { key = a }      | changes nothing
          method = a.B.c | key = arg0, overrides { key = a, limt = 2/s } | did you mean "limit"?
          http-client {} | key = host, overrides { key = "a:80", limit = 2/s } | cannot name a port
          """)
  void tellsAMistakeOnceWithItsLine(String calls, String settings, String message)
      throws Exception {
    assertThat(problems(inRule(calls + ", limit = 5/s, " + settings)))
        .singleElement()
        .asString()
        .startsWith("r.conf:2: ")
        .contains(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          concurrency = 1, block-for = 1h            | block-for has no effect without a limit
          concurrency = 1, count-when.status = 401   | count-when has no effect without a limit
          limit = 0/s, block-for = 1h                | no effect under a limit of 0
          breaker {}, max-wait = 1s                  | max-wait has no effect on a breaker
          breaker {}, headers = always               | headers has no effect without a limit
          """)
  void refusesAPolicyThatLacksItsLimit(String settings, String message) throws Exception {
    assertThat(problems(inRule("http-server {}, " + settings)))
        .singleElement()
        .asString()
        .contains(message);
  }

  @Test
  void saysEachPolicyInWordsAndNoSecret() throws Exception {
    String settings =
        """
        http-server {}, key = client-ip, limit = 5/min, block-for = 1h, reject.status = 403
        when.method = POST, unless.cookie.pass = [open, sesame], count-when.status = [401, 5xx]
        overrides { key = "10.0.0.0/8", limit = unlimited }
        """;

    assertThat(rule(settings).describe())
        .isEqualTo(
            "r: all inbound requests when method is POST unless cookie.pass is one of 2 values:"
                + " at most 5/min (sliding-window) per client-ip, but no limit where the key is"
                + " 10.0.0.0/8, counting only calls whose status is 401 or 5xx; more are refused"
                + " with status 403; a key that is refused stays blocked for 1h");
  }

  @ParameterizedTest
  @CsvSource({"true, true", "'[false, \"null\"]', false or null", "hunter2, a given value"})
  void aResultIsShownOnlyIfItCanBeNoSecret(String value, String shown) throws Exception {
    assertThat(rule("method = a.B.c, limit = 1/s, count-when.result = " + value).describe())
        .contains("whose result is " + shown);
  }

  @Test
  void aBreakerIsEnoughForARule() throws Exception {
    assertThat(rule("method = a.B.c, breaker {}, reject.return = 0").describe())
        .isEqualTo(
            "r: calls of a.B.c: any number; a breaker opens for 5s when 50% of at least 20 calls"
                + " in 10s fail; calls are then refused and return 0");
  }
}
