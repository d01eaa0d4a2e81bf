package dev.ratelimit.httpclient;

import com.acme.courier.Apache4AsyncClient;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;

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
}
