package dev.ratelimit.httpserver;

import com.acme.shop.Jetty9Shop;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;

@OnJava({8, 25})
class Jetty9IT extends HttpServerContract implements ReloadContract {
  @Override
  public void application(Launch launch) {
    launch.main(Jetty9Shop.class).libraries("org.eclipse.jetty:jetty-servlet:9.4.58.v20250814");
  }
}
