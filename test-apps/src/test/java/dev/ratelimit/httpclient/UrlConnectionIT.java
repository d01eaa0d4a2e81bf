package dev.ratelimit.httpclient;

import static dev.ratelimit.httpclient.Sender.OK;
import static dev.ratelimit.httpclient.Sender.refusedBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.acme.courier.UrlConnectionClient;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.harness.Rules;
import dev.ratelimit.httpclient.Partner.Arrival;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@OnJava({8, 17, 25})
class UrlConnectionIT extends HttpClientContract
    implements Abilities.Blocking,
        Abilities.Cancelling,
        Abilities.Collectable,
        Abilities.Resending {
  @Override
  void stack(Launch launch) {
    launch.arguments(UrlConnectionClient.class.getName());
  }

  @Override
  public String unfinished() {
    return "x way=connectOnly";
  }

  @ParameterizedTest
  @CsvSource({
    "connect, GET",
    "getInputStream, GET",
    "getContent, GET",
    "getHeaderFields, GET",
    "connectWithUnusedOutput, GET",
    "connect, PUT",
    "chunked, POST",
    "fixedLength, POST",
    "implied, POST",
    "impliedAfterConnect, POST"
  })
  @Rules(
      """
      ways { http-client { path = "/ways/*" }, key = [path, method], limit = "3/h", max-wait = 0 }
      """)
  void everyWayToBeginIsOneRequestOfItsMethod(String way, String method, Jvm jvm) {
    String request = "/ways/" + way + " method=" + method;

    try (Partner secure = Partner.secure()) {
      assertThat(courier().send(request)).isEqualTo(OK);
      assertThat(courier().send(request + " way=" + way)).isEqualTo(OK);
      new Sender(jvm, secure).passes(1, request + " way=" + way, "ways");

      assertThat(courier().send(request + " way=" + way)).startsWith(refusedBy("ways"));
      assertThat(partner().arrivals()).extracting(Arrival::method).containsExactly(method, method);
      assertThat(secure.paths()).hasSize(1);
    }
  }

  @Test
  @Rules("after { http-client { path = \"/after/*\" }, limit = \"2/h\", max-wait = 0 }")
  void connectingAfterTheResponseIsNoRequest() {
    assertThat(courier().send("/after/empty way=connectAgain")).isEqualTo("204");

    courier().passes(1, "/after/x", "after");
  }

  @Test
  @Rules("unread { http-client { path = \"/unread/*\" }, concurrency = 1, max-wait = 0 }")
  void aBodyThatIsNeverReadHoldsNoPermit() {
    courier().open("/unread/trickle");

    assertThat(courier().send("/unread/x")).isEqualTo(OK);
  }
}
