package dev.ratelimit.httpclient;

import com.acme.courier.Apache4Client;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;

@OnJava({8, 25})
class Apache4IT extends HttpClientContract
    implements Abilities.Blocking,
        Abilities.Cancelling,
        Abilities.Streaming,
        Abilities.Collectable,
        Abilities.Minimal {
  @Override
  void stack(Launch launch) {
    launch.libraries("org.apache.httpcomponents:httpclient:4.5.14");
    launch.arguments(Apache4Client.class.getName());
  }

  @Override
  int sendsOfADroppedRequest() {
    return 4;
  }
}
