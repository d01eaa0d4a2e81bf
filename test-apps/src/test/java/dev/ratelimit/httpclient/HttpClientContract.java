package dev.ratelimit.httpclient;

import static dev.ratelimit.httpclient.Sender.OK;
import static dev.ratelimit.httpclient.Sender.refusedBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.acme.courier.Request;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Rules;
import dev.ratelimit.httpclient.Partner.Arrival;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What holds for every HTTP client. A subclass names its stack, and implements those of {@link
 * Abilities} that its client has.
 */
abstract class HttpClientContract extends CourierSuite
    implements MatchingContract, OutcomeContract, WaitingContract {
  // These last for the whole run, so that rules can name their ports.
  private static final Partner KNOWN = Partner.plain();
  private static final Partner TUNNELLED = Partner.secure();

  /** How often the client sends a GET that the server reads and drops. */
  int sendsOfADroppedRequest() {
    return 2;
  }

  @Override
  public final String settings() {
    return "define { known = \"127.0.0.1:%d\", tunnelled = \"127.0.0.1:%d\" }"
        .formatted(KNOWN.port(), TUNNELLED.port());
  }

  @Test
  @Rules(
      """
      port { http-client { host = ${define.known} }, limit = "1/h", max-wait = 0 }
      """)
  void matchesThePortOfTheTargetAndNotOfItsProxy(Jvm jvm) {
    Sender known = new Sender(jvm, KNOWN);

    assertThat(courier().repeat(2, "/port proxy=" + KNOWN.port())).containsOnly(OK);
    known.passes(1, "/port proxy=" + partner().port(), "port");

    assertThat(known.send("/port")).startsWith(refusedBy("port"));
    assertThat(partner().paths()).hasSize(1);
  }

  @Test
  @Rules("once { http-client { path = /once }, limit = \"3/h\", max-wait = 0 }")
  void chargesEachRequestOnceAndLeavesItsBodyAlone() {
    assertThat(courier().send("/once")).isEqualTo(OK);
    courier().passes(2, "/once method=POST", "once");

    assertThat(partner().arrivals())
        .extracting(Arrival::body)
        .containsExactly("", Request.BODY, Request.BODY);
  }

  @Test
  @Rules("tls { http-client { path = \"/tls/*\" }, limit = \"3/h\", max-wait = 0 }")
  void limitsHttps(Jvm jvm) {
    try (Partner secure = Partner.secure()) {
      Sender sender = new Sender(jvm, secure);

      assertThat(sender.send("/tls/redirect")).isEqualTo(OK);
      sender.passes(1, "/tls/x", "tls");

      assertThat(secure.paths()).hasSize(3);
    }
  }

  @Test
  @Rules("tunnel { http-client { host = ${define.tunnelled} }, limit = \"2/h\", max-wait = 0 }")
  void openingATunnelIsNoRequest(Jvm jvm) {
    new Sender(jvm, TUNNELLED).passes(2, "/tunnel proxy=" + partner().port(), "tunnel");

    assertThat(partner().paths()).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"redirect", "moved", "guarded", "dropped"})
  @Rules(
      """
      again { http-client { path = "/again/{why}/*" }, key = path.why, limit = "6/h", max-wait = 0 }
      """)
  void countsEachRequestThatTheClientSendsByItself(String why) {
    int sends = why.equals("dropped") ? sendsOfADroppedRequest() : 2;

    courier().send("/again/" + why + "/" + why);
    assertThat(partner().paths()).hasSize(sends);
    courier().passes(6 - sends, "/again/" + why + "/x", "again");

    assertThat(partner().paths()).hasSize(6);
  }

  @ParameterizedTest
  @CsvSource({"redirect, false", "moved, false", "guarded, false", "guarded, true"})
  @Rules(
      """
      second {
        http-client { path = "/second/*" }, key = path, limit = "1/h", max-wait = 0
      }
      """)
  void refusesAFollowUpByItsOwnAddress(String why, boolean proxied) {
    String folder = "/second/" + why + proxied + "/";
    if (!why.equals("guarded")) {
      assertThat(courier().send(folder + "target")).isEqualTo(OK);
    }

    try (Partner target = Partner.plain()) {
      Sender sender = proxied ? new Sender(courier().jvm(), target) : courier();
      assertThat(sender.send(folder + why + (proxied ? " proxy=" + partner().port() : "")))
          .startsWith(refusedBy("second"));
    }

    assertThat(partner().paths()).contains(folder + why).doesNotHaveDuplicates();
  }

  @Test
  @Rules("shut { http-client { path = /shut }, limit = \"0/s\" }")
  void aRefusalIsNotRetriedAndOpensNoConnection(Jvm jvm) {
    assertThat(courier().send("/shut")).isEqualTo(refusedBy("shut") + " allows no calls");

    assertThat(jvm.awaitStderr("shut refused")).contains("refused 1 call");
    assertThat(partner().connections()).isZero();
  }

  @Test
  @Rules("pool { http-client { path = /pool }, limit = \"1/h\", max-wait = 0 }")
  void refusalsNeitherLeakNorEvictAConnection() {
    assertThat(courier().send("/pool")).isEqualTo(OK);

    assertThat(courier().repeat(8, "/pool")).allMatch(each -> each.startsWith(refusedBy("pool")));

    assertThat(courier().send("/free")).isEqualTo(OK);
    assertThat(partner().connections()).isOne();
  }
}
