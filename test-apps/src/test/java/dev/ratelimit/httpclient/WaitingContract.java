package dev.ratelimit.httpclient;

import static dev.ratelimit.httpclient.Sender.OK;
import static dev.ratelimit.httpclient.Sender.refusedBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.acme.courier.Request;
import dev.ratelimit.harness.Rules;
import dev.ratelimit.httpclient.Partner.Arrival;
import dev.ratelimit.httpclient.Sender.Errand;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The part of {@link HttpClientContract} about delays and concurrency. */
interface WaitingContract extends Sending {
  @Test
  @Rules(
      """
      paced { http-client { path = "/paced/*" }, limit = "10/s", algorithm = leaky-bucket }
      """)
  default void delaysRequestsAndTheirFollowUpsByDefault() {
    assertThat(courier().send("/warm-up")).isEqualTo(OK);
    long start = System.nanoTime();

    assertThat(courier().send("/paced/redirect")).isEqualTo(OK);
    assertThat(courier().send("/paced/guarded")).isEqualTo(OK);
    assertThat(courier().send("/paced/x method=POST")).isEqualTo(OK);

    assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(Duration.ofMillis(390));
    assertThat(partner().arrivals()).hasSize(6).last().returns(Request.BODY, Arrival::body);
  }

  @Test
  @Rules(
      """
      patient {
        http-client { path = "/patient/*" }, concurrency = 1, max-wait = forever, max-waiting = 1
      }
      """)
  default void aWaitingRequestTakesNoConnectionAndGoesWhenAPermitIsFree() {
    Errand first = courier().occupy("/patient");
    Errand second = courier().startWaiting("/patient/x");
    assertThat(partner().connections()).isOne();

    partner().proceed();

    assertThat(List.of(first.await(), second.await())).containsOnly(OK);
    assertThat(partner().paths()).hasSize(2);
  }

  @Test
  @Rules(
      """
      hourly { http-client { path = /hourly }, limit = "1/h", max-wait = forever, max-waiting = 1 }
      """)
  default void connectAndReadTimeoutsDoNotShortenAWait() {
    assertThat(courier().send("/hourly")).isEqualTo(OK);

    assertThat(courier().startWaiting("/hourly timeout=60000").outcome()).isNotDone();
  }

  @ParameterizedTest
  @CsvSource({
    "x, 200",
    "x method=HEAD, 200",
    "empty, 204",
    "500, 500",
    "redirect, 200",
    "guarded, 200",
    "dropped, IOException",
    "held timeout=100 deadline=100, IOException"
  })
  @Rules("single { http-client { path = \"/single/*\" }, concurrency = 1, max-wait = 0 }")
  default void aPermitIsBackByTheTimeTheApplicationHasTheOutcome(String request, String outcome) {
    assertThat(courier().send("/single/" + request)).startsWith(outcome).doesNotContain("Rate");

    assertThat(courier().send("/single/x")).isEqualTo(OK);
  }

  @Test
  @Rules("plain { http-client { path = \"/plain/*\" }, concurrency = 1, max-wait = 0 }")
  default void aPermitComesBackWhenTheHandshakeFails() {
    try (Partner secure = Partner.secure()) {
      // The certificate is not for this name.
      String url = "https://localhost:" + secure.port() + "/plain/x";
      assertThat(courier().jvm().ask("send", url)).doesNotContain("Rate");
    }

    assertThat(courier().send("/plain/x")).isEqualTo(OK);
  }

  @Test
  @Rules("busy { http-client { path = \"/busy/*\" }, concurrency = 1, max-wait = 0 }")
  default void refusesARequestWhileAnotherHasThePermit() {
    Errand first = courier().occupy("/busy");

    assertThat(courier().send("/busy/x")).startsWith(refusedBy("busy") + " allows 1 at once");

    partner().proceed();
    assertThat(first.await()).isEqualTo(OK);
    assertThat(courier().send("/busy/x")).isEqualTo(OK);
  }
}
