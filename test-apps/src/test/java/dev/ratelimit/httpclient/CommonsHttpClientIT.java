package dev.ratelimit.httpclient;

import static dev.ratelimit.httpclient.Sender.OK;
import static org.assertj.core.api.Assertions.assertThat;

import com.acme.courier.CommonsClient;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.harness.Rules;
import org.junit.jupiter.api.Test;

@OnJava({8, 25})
class CommonsHttpClientIT extends HttpClientContract
    implements Abilities.Blocking,
        Abilities.Cancelling,
        Abilities.Streaming,
        Abilities.Collectable {
  @Override
  void stack(Launch launch) {
    launch.libraries("commons-httpclient:commons-httpclient:3.1");
    launch.arguments(CommonsClient.class.getName());
  }

  @Override
  int sendsOfADroppedRequest() {
    return 4;
  }

  @Test
  @Rules("simple { http-client { path = /simple }, concurrency = 1, max-wait = 0 }")
  void theSimpleManagerStillNeedsNoRelease() {
    courier().open("/simple way=simple");

    assertThat(courier().send("/simple way=simple")).isEqualTo(OK);
  }
}
