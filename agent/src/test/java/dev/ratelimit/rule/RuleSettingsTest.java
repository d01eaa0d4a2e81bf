package dev.ratelimit.rule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.limit.FixedWindow;
import dev.ratelimit.limit.LeakyBucket;
import dev.ratelimit.limit.Limit;
import dev.ratelimit.limit.SlidingWindow;
import dev.ratelimit.limit.TokenBucket;
import dev.ratelimit.limit.WarmingBucket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class RuleSettingsTest extends RulesFileFixture {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          http-server {}, limit = 5/s                            | 0s      | 0s   | 64
          method = a.B.c, limit = 5/s                            | 0s      | 0s   | 10000
          http-client {}, limit = 5/s                            | 30s     | 30s  | 10000
          jdbc {}, limit = 5/s, concurrency = 1                  | forever | 30s  | 10000
          jdbc {}, concurrency = 1                               | 30s     | 30s  | 10000
          jdbc {}, concurrency = 1, max-wait = Forever           | forever | forever | 10000
          jdbc {}, limit = 5/s, max-wait = 0                     | 0s      | 0s   | 10000
          http-server {}, limit = 5/min, algorithm = leaky-bucket | 1min   | 1min | 64
          http-client {}, limit = 5/min, algorithm = leaky-bucket | 30s    | 30s  | 10000
          http-server {}, limit = 5/s, max-wait = 1.5 seconds, max-waiting = 3 | 1.5s | 1.5s | 3
          """)
  void waitsAsItsKindDoesUnlessToldOtherwise(
      String settings, String maxWait, String forConcurrency, int maxWaiting) throws Exception {
    Waiting waiting = rule(settings).waiting();

    assertThat(Words.duration(waiting.maxWait())).isEqualTo(maxWait);
    assertThat(Words.duration(waiting.maxWaitForConcurrency())).isEqualTo(forConcurrency);
    assertThat(waiting.maxWaiting()).isEqualTo(maxWaiting);
  }

  @Test
  void selectsTheAlgorithm() throws Exception {
    assertThat(limit("http-server {}, limit = 5/s")).isInstanceOf(SlidingWindow.class);
    assertThat(limit("jdbc {}, limit = 5/min")).isInstanceOf(LeakyBucket.class);
    assertThat(limit("jdbc {}, limit = 5/h")).isInstanceOf(SlidingWindow.class);
    assertThat(limit("jdbc {}, limit = [5/s, 9/min]")).isInstanceOf(SlidingWindow.class);
    assertThat(limit("jdbc {}, limit = 5/s, burst = 9")).isInstanceOf(TokenBucket.class);
    assertThat(limit("jdbc {}, limit = 5/s, warm-up = 4s")).isInstanceOf(WarmingBucket.class);
    assertThat(limit("jdbc {}, limit = 5/s, warm-up = 0s")).isInstanceOf(TokenBucket.class);
    assertThat(limit("jdbc {}, limit = 5/s, algorithm = FIXED-WINDOW"))
        .isInstanceOf(FixedWindow.class);
  }

  @Test
  void burstAndSlotsReachTheLimit() throws Exception {
    String rule = "http-server {}, limit = 5000/s, ";

    assertThat(limit(rule + "algorithm = token-bucket").capacity()).isEqualTo(5000);
    assertThat(limit(rule + "burst = 7").capacity()).isEqualTo(7);
    assertThat(limit(rule + "slots = 4").mostBytesPerKey())
        .isLessThan(limit(rule + "slots = 100").mostBytesPerKey());
    assertThat(limit(rule + "algorithm = sliding-log").mostBytesPerKey())
        .isGreaterThan(limit(rule + "slots = 100").mostBytesPerKey());
  }

  @ParameterizedTest
  @EnumSource
  void aLimitOfZeroWorksUnderEveryAlgorithm(Algorithm algorithm) throws Exception {
    Rule rule = rule("jdbc {}, limit = 0/s, algorithm = " + algorithm);

    assertThat(rule.limits().get(0).rate().permits()).isZero();
    assertThat(rule.limits().get(0).largestBurst()).isZero();
    assertThat(rule.describe()).endsWith("all are refused");
  }

  @Test
  void dryRunAtTheTopIsTheDefaultOfEveryRule() throws Exception {
    RuleSet set =
        read(
            """
            dry-run = true
            rules {
              a { jdbc {}, limit = 1/s }
              b { jdbc {}, limit = 1/s, dry-run = off }
            }
            """);

    assertThat(set.rules()).extracting(Rule::dryRun).containsExactly(true, false);
  }

  @Test
  void saysWhatARuleDoesInOneLine() throws Exception {
    String settings =
        """
        jdbc { table = orders }, key = [url, "table or sql"], cost = 2
        limit = 200/s, burst = 50, concurrency = 4, dry-run = true
        """;

    assertThat(rule(settings).describe())
        .isEqualTo(
            "r (dry run): SQL statements on table orders: at most 200/s (token-bucket, burst 50)"
                + " and 4 at a time per url and (table or sql), each call costing 2;"
                + " more wait as long as it takes, but for a call to end up to 30s");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          limt = 5/s                                         | did you mean "limit"?
          limit = 5/s, maxWait = 1s                          | did you mean "max-wait"?
          limit = 5/s, store = disk                          | unknown store "disk"
          limit = 5/s, Limit = 6/s                           | already set in another letter case
          limit = 5/s, algorithm = token_bucket, burst = 2   | did you mean "token-bucket"?
          limit = 5/s, key = clientip                        | did you mean "client-ip"?
          limit = 5/s, key = headers.X-Key                   | did you mean "header.X-Key"?
          limit = 5/s, key = "user, path"                    | combine keys as [a, b]
          limit = 5/s, key = "user or"                       | is not one key
          limit = 5/s, key = "user OR User"                  | names user twice
          limit = 5/s, key = []                              | key is an empty list
          limit = 5/s, key = null                            | key has no value
          limit = 5/s, max-wait = 5                          | 5 needs a unit, as in 5ms or 5s
          limit = 5/s, max-wait = -1s                        | max-wait is 0, a duration
          limit = 5/s, max-wait = 1m30s                      | a number and one unit
          limit = 5/s, max-wait = [1s, 2s]                   | takes a value here, not a list
          limit = 5/s, dry-run = maybe                       | dry-run is true or false
          limit = 5/s, cost = 0                              | cost is a whole number from 1
          limit = 5/s, cost = 6                              | would refuse every call
          limit { n = 5 }                                    | takes a value here, not a block
          concurrency = 1.5                                  | concurrency is a whole number
          concurrency = 99999999999                          | concurrency is a whole number
          concurrency = 1, algorithm = sliding-log           | algorithm has no effect without a limit
          concurrency = 1, cost = 2                          | cost has no effect without a limit
          limit = 5/s, algorithm = fixed-window, burst = 2   | burst has no effect on a fixed-window
          limit = 5/s, burst = 2, slots = 2                  | slots has no effect on a token-bucket
          limit = 1/day, burst = 36501                       | write at most 36,500
          limit = [5/s, 9/h], warm-up = 2s                   | warm-up needs a single limit
          limit = [5/min, 9/60s]                             | the higher has no effect
          limit = 5/s, max-keys = 9                          | max-keys has no effect without a key
          limit = 5/s, max-waiting = 9                       | no effect while max-wait is 0
          """)
  void tellsAMistakeOnceWithItsLine(String settings, String message) throws Exception {
    assertThat(problems(inRule("http-server {}, " + settings)))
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
          limit = 5/s                          | must say which calls, with one of http-server, jdbc
          http-sever {}, limit = 5/s           | did you mean "http-server"?
          jdbc {}, http-client {}, limit = 5/s | has both jdbc and http-client
          jdbc = orders, limit = 5/s           | jdbc takes a block
          jdbc {}                              | limits nothing
          """)
  void needsOneKindAndSomethingToLimit(String settings, String message) throws Exception {
    assertThat(problems(inRule(settings))).singleElement().asString().contains(message);
  }

  private Limit limit(String settings) throws Exception {
    return rule(settings).limits().get(0);
  }
}
