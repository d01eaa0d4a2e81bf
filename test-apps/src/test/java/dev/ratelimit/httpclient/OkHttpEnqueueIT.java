package dev.ratelimit.httpclient;

import com.acme.courier.OkClient;
import dev.ratelimit.harness.OnJava;

@OnJava({8, 17, 25})
class OkHttpEnqueueIT extends OkHttpContract {
  @Override
  String library(int java) {
    return switch (java) {
      case 8 -> VERSION_3;
      case 17 -> "com.squareup.okhttp3:okhttp:4.12.0";
      default -> VERSION_5;
    };
  }

  @Override
  Class<?> client() {
    return OkClient.Async.class;
  }
}
