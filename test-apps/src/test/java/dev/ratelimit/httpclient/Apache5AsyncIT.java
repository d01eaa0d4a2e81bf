package dev.ratelimit.httpclient;

import com.acme.courier.Apache5AsyncClient;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;

@OnJava({8, 17, 25})
class Apache5AsyncIT extends HttpClientContract
    implements Abilities.DefaultHeaders, Abilities.Deferring, Abilities.Retrying {
  @Override
  void stack(Launch launch) {
    Apache5IT.withLibrary(launch).arguments(Apache5AsyncClient.class.getName());
  }

  @Override
  int sendsOfADroppedRequest() {
    return 1;
  }

  @Override
  public int retriedStatus() {
    return 503;
  }
}
