package dev.ratelimit.httpserver;

import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;

/** The servlet API and its container in other packages, as Spark and WireMock carry them. */
@OnJava(17)
class ShadedJettyIT extends Jetty9IT {
  @Override
  public void application(Launch launch) {
    super.application(launch);
    launch
        .shade("javax.servlet", "com.acme.shaded.servlet")
        .shade("org.eclipse.jetty", "com.acme.shaded.jetty");
  }
}
