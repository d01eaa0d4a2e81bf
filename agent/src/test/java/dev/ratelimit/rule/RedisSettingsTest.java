package dev.ratelimit.rule;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedisSettingsTest extends RulesFileFixture {
  private static final String SHARED = inRule("method = a.B.c, limit = 5/s, store = Redis");

  private static String file(String settings) {
    return "redis { " + settings + " }\n" + SHARED;
  }

  @Test
  void aUrlAndANamespaceAreEnough() throws Exception {
    RuleSet set = read(file("url = \"redis://cache_1\", namespace = shop"));

    assertThat(set.redis().where()).isEqualTo("cache_1:6379");
    assertThat(set.redis().timeout).isEqualTo(50_000_000);
    assertThat(set.redis().onFailure).isEqualTo(RedisSettings.OnFailure.LOCAL);
    assertThat(set.rules().get(0).describe()).contains("5/s (sliding-window), across JVMs");
  }

  @ParameterizedTest
  @CsvSource({
    "redis://u:p@h:1/2, u, p, h:1, 2",
    "rediss://:p+q%40@h/, , p+q@, h:6379, 0",
    "redis://secret@[::1]:7, , secret, [::1]:7, 0",
    "redis://u:a:b/c@d@h, u, a:b/c@d, h:6379, 0"
  })
  void readsAUrl(String url, String user, String password, String where, int database) {
    RedisAddress address = RedisAddress.parse(url, 6379);

    assertThat(address).hasToString(where);
    assertThat(address.access())
        .containsExactly(url.startsWith("rediss"), database, user, password);
  }

  @Test
  void aDryRunNeedsNoConnection() throws Exception {
    RuleSet set = read("dry-run = true\n" + file("url = \"redis://h\", namespace = shop"));

    assertThat(set.redis()).isNull();
    assertThat(set.rules().get(0).describe()).contains("in this JVM alone");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mode = single                                        | redis needs a url
          url = "http://:hush@h"                               | url is "redis://HOST:PORT"
          url = "redis://:hush@h?ssl=true"                     | nothing after it
          url = "redis://:hush%@h"                             | write % as %25
          url = "redis://h:70000"                              | from 1 to 65,535
          url = ["redis://a", "redis://b"]                     | several urls need mode
          url = ["redis://a", "redis://:hush@b"], mode=cluster | differ only in host and port
          url = "redis://a/1", mode = cluster                  | only database 0
          url = "redis://a", mode = sentinel                   | redis needs a master
          url = "redis://a", mode = sentinal, master = m       | "sentinel"
          url = "redis://a", master = m                        | master has no effect
          url = "redis://a", timeout = 50                      | needs a unit
          url = "redis://a", timeout = 0                       | from 1ms to 1min
          url = "redis://a", on-failure = allow, instances = 2 | instances has no effect
          url = "redis://a", timout = 1s                       | "timeout"
          """)
  void aBadBlockIsOneProblemThatShowsNoPassword(String settings, String problem) throws Exception {
    assertThat(problems(file("namespace = shop, " + settings)))
        .singleElement()
        .asString()
        .startsWith("r.conf:1: ")
        .contains(problem)
        .doesNotContain("hush");
  }

  @Test
  void anUnquotedUrlShowsNoPassword() throws Exception {
    assertThat(problems(file("namespace = shop\nurl = redis://u:hush@h\n")))
        .isNotEmpty()
        .noneMatch(problem -> problem.contains("hush"));
  }

  @Test
  void sharingNeedsTheBlockANamespaceAndALimit() throws Exception {
    assertThat(problems(SHARED)).singleElement().asString().contains("needs a block beside rules");
    assertThat(problems(file("url = \"redis://h\"")))
        .singleElement()
        .asString()
        .contains("needs a namespace");
    assertThat(problems(inRule("method = a.B.c, concurrency = 1, store = redis")))
        .singleElement()
        .asString()
        .contains("store has no effect without a limit");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          limit = 5001/h, algorithm = sliding-log | write algorithm = sliding-window
          limit = 5/h, slots = 5001               | write at most 5,000
          limit = 5/h, algorithm = sliding-log, key = arg0, overrides = [{ key = a, limit = 5001/h }] | write algorithm
          """)
  void aWindowWithTooManyEntriesIsNotShared(String settings, String advice) throws Exception {
    String redis = "redis { url = \"redis://h\", namespace = shop }\n";

    assertThat(problems(redis + inRule("method = a.B.c, store = redis, " + settings)))
        .singleElement()
        .asString()
        .contains("would hold up Redis", advice);
    assertThat(read(inRule("method = a.B.c, " + settings)).rules()).hasSize(1);
  }
}
