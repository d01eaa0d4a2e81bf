package dev.ratelimit.httpserver;

import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;

@OnJava({8, 17, 25})
class Tomcat9IT extends HttpServerContract implements ReloadContract {
  @Override
  public void application(Launch launch) {
    Tomcats.version9(launch);
  }
}
