package dev.ratelimit.httpclient;

import dev.ratelimit.harness.OnJava;

@OnJava({8, 17, 25})
class OkHttp3IT extends OkHttpContract implements Abilities.Blocking {
  /** Version 3.12 is built differently inside. */
  @Override
  String library(int java) {
    return java == 17 ? "com.squareup.okhttp3:okhttp:3.12.13" : VERSION_3;
  }
}
