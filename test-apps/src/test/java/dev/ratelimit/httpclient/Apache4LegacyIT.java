package dev.ratelimit.httpclient;

import com.acme.courier.Apache4LegacyClient;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;

@OnJava({8, 25})
class Apache4LegacyIT extends HttpClientContract
    implements Abilities.Blocking,
        Abilities.Cancelling,
        Abilities.Streaming,
        Abilities.Collectable {
  @Override
  void stack(Launch launch) {
    String version = launch.java().version() == 8 ? "4.2.6" : "4.5.14";
    launch.libraries("org.apache.httpcomponents:httpclient:" + version);
    launch.arguments(Apache4LegacyClient.class.getName());
  }

  @Override
  int sendsOfADroppedRequest() {
    return 4;
  }
}
