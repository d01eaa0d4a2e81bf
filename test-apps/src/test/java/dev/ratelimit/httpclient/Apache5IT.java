package dev.ratelimit.httpclient;

import com.acme.courier.Apache5Client;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;

@OnJava({8, 17, 25})
class Apache5IT extends HttpClientContract
    implements Abilities.DefaultHeaders,
        Abilities.Blocking,
        Abilities.Cancelling,
        Abilities.Streaming,
        Abilities.Collectable,
        Abilities.Minimal {
  /** The newest release on the oldest and newest Java, and the oldest release in between. */
  static Launch withLibrary(Launch launch) {
    String version = launch.java().version() == 17 ? "5.0.4" : "5.6.5";
    return launch.libraries("org.apache.httpcomponents.client5:httpclient5:" + version);
  }

  @Override
  void stack(Launch launch) {
    withLibrary(launch).arguments(Apache5Client.class.getName());
  }
}
