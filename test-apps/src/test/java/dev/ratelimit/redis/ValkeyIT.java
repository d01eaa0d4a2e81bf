package dev.ratelimit.redis;

import dev.ratelimit.harness.OnJava;

@OnJava(25)
class ValkeyIT extends ProductContract {
  @Override
  String product() {
    return "valkey";
  }
}
