package dev.ratelimit.httpserver;

import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;

@OnJava({17, 25})
class Tomcat11IT extends HttpServerContract {
  @Override
  public void application(Launch launch) {
    Tomcats.version(launch, "11.0.29").relocate("javax.servlet", "jakarta.servlet");
  }
}
