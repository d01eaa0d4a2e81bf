package dev.ratelimit.httpclient;

import com.acme.courier.JdkClient;
import dev.ratelimit.harness.OnJava;

@OnJava({17, 25})
class JdkClientIT extends JdkClientContract implements Abilities.Blocking, Abilities.Streaming {
  @Override
  Class<?> client() {
    return JdkClient.Blocking.class;
  }
}
