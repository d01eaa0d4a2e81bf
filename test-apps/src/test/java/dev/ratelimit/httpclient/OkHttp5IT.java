package dev.ratelimit.httpclient;

import dev.ratelimit.harness.OnJava;

@OnJava({8, 25})
class OkHttp5IT extends OkHttpContract implements Abilities.Blocking {
  @Override
  String library(int java) {
    return VERSION_5;
  }
}
