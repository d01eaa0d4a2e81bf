package dev.ratelimit.httpclient;


import com.acme.courier.JdkClient;
import dev.ratelimit.harness.OnJava;

@OnJava({17, 25})
class JdkAsyncClientIT extends JdkClientContract implements Abilities.Deferring {
  @Override
  Class<?> client() {
    return JdkClient.Async.class;
  }
}
