package dev.ratelimit.httpclient;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.courier.SoapClient;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.harness.Rules;
import org.junit.jupiter.api.Test;

/** Java 8 has the reference implementation built in. */
@OnJava({8, 25})
class JaxWsIT extends CourierSuite {
  @Override
  void stack(Launch launch) {
    if (launch.java().version() > 8) {
      launch.relocate("javax.xml.ws", "jakarta.xml.ws").libraries("com.sun.xml.ws:jaxws-rt:4.0.3");
    }
    launch.arguments(SoapClient.class.getName());
  }

  @Test
  @Rules("soap { http-client { method = POST }, limit = \"3/h\", concurrency = 1, max-wait = 0 }")
  void isChargedOnceForEachOperation() {
    courier().passes(3, "/soap", "soap");

    assertThat(partner().paths()).hasSize(3);
  }
}
