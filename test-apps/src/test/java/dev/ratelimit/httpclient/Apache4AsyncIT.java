package dev.ratelimit.httpclient;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.courier.Apache4AsyncClient;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.harness.Rules;
import dev.ratelimit.httpclient.Sender.Errand;
import org.junit.jupiter.api.Test;

@OnJava({8, 25})
class Apache4AsyncIT extends HttpClientContract implements Abilities.Deferring {
  @Override
  void stack(Launch launch) {
    launch.libraries("org.apache.httpcomponents:httpasyncclient:4.1.5");
    launch.arguments(Apache4AsyncClient.class.getName());
  }

  @Override
  int sendsOfADroppedRequest() {
    return 1;
  }

  @Test
  @Rules(
      """
      between {
        http-client.path = [/between/held, /between/target], concurrency = 1, max-waiting = 1
      }
      """)
  void aRedirectThatIsCancelledBetweenTwoConnectionsFreesItsPlace() {
    Errand first = courier().occupy("/between");
    Errand redirected = courier().start("/between/redirect way=lingering");

    courier().jvm().ask("cancel", redirected.number());

    assertThat(redirected.await()).contains("CancellationException");
    courier().findsNobodyAfter(first, "/between/target");
  }
}
