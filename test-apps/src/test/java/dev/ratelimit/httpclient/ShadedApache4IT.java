package dev.ratelimit.httpclient;

import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;

@OnJava(17)
class ShadedApache4IT extends Apache4IT {
  @Override
  void stack(Launch launch) {
    super.stack(launch.shade("org.apache.http", "com.vendor.sdk.thirdparty.web"));
  }
}
