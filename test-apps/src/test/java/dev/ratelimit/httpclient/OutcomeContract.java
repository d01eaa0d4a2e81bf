package dev.ratelimit.httpclient;

import static dev.ratelimit.httpclient.Sender.OK;
import static dev.ratelimit.httpclient.Sender.refusedBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.harness.Rules;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The part of {@link HttpClientContract} about rules that hear how each request went. */
interface OutcomeContract extends Sending {
  @ParameterizedTest
  @ValueSource(strings = {"500", "empty", "redirect"})
  @Rules(
      """
      outcomes {
        http-client.path = "/outcomes/{last}/*", key = path.last, limit = "2/h", max-wait = 0
        count-when = [{ status = [204, 5xx] }, { response.location = "*/target" }]
      }
      """)
  default void onlyResponsesWithTheStatusOrHeaderCount(String last) {
    String folder = "/outcomes/" + last + "/";
    assertThat(courier().repeat(3, folder + "fine")).containsOnly(OK);

    courier().repeat(2, folder + last);

    assertThat(partner().paths()).filteredOn((folder + last)::equals).hasSize(2);
    assertThat(courier().send(folder + "fine")).startsWith(refusedBy("outcomes"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"500", "dropped", "unreachable", "held timeout=200 deadline=200"})
  @Rules(
      """
      sick {
        http-client.path = "/sick/{why}/*", key = path.why
        breaker { min-calls = 2, failure-rate = 100, window = 1h, open-for = 1h }
      }
      """)
  default void failuresOpenABreaker(String failure) {
    String folder = "/sick/" + failure.split(" ", -1)[0] + "/";
    if (failure.equals("unreachable")) {
      partner().close();
    }

    courier().repeat(2, folder + failure);

    assertThat(courier().send(folder + "fine")).startsWith(refusedBy("sick")).contains("breaker");
    assertThat(partner().paths()).doesNotContain(folder + "fine");
  }

  @Test
  @Rules("polite { http-client.path = \"/polite/*\", limit = \"1000/s\" }")
  default void aRetryAfterDelaysTheNextRequest() {
    long start = System.nanoTime();
    courier().send("/polite/busy");

    assertThat(courier().send("/polite/next")).isEqualTo(OK);

    assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(Duration.ofSeconds(2));
  }
}
