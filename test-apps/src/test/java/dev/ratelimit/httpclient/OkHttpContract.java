package dev.ratelimit.httpclient;

import com.acme.courier.OkClient;
import dev.ratelimit.harness.Launch;

/** What all versions of OkHttp, and both ways to send, have in common. */
abstract class OkHttpContract extends HttpClientContract
    implements Abilities.Cancelling,
        Abilities.Deadlines,
        Abilities.Streaming,
        Abilities.Collectable,
        Abilities.Resending,
        Abilities.Retrying {
  static final String VERSION_3 = "com.squareup.okhttp3:okhttp:3.14.9";
  static final String VERSION_5 = "com.squareup.okhttp3:okhttp-jvm:5.5.1";

  abstract String library(int java);

  Class<?> client() {
    return OkClient.Blocking.class;
  }

  @Override
  final void stack(Launch launch) {
    launch.libraries(library(launch.java().version())).arguments(client().getName());
    // OkHttp notices the response that a test abandons.
    launch.tolerating("A connection to .* was leaked");
  }

  @Override
  public final int retriedStatus() {
    return 408;
  }

  @Override
  final int sendsOfADroppedRequest() {
    return 1;
  }
}
