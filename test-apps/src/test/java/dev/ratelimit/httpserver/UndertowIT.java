package dev.ratelimit.httpserver;

import com.acme.shop.UndertowShop;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;

@OnJava({8, 25})
class UndertowIT extends HttpServerContract implements ReloadContract {
  @Override
  public void application(Launch launch) {
    launch.main(UndertowShop.class).libraries("io.undertow:undertow-servlet:2.2.37.Final");
    if (launch.java().version() > 22) {
      // Undertow's own use of it.
      launch.options("--sun-misc-unsafe-memory-access=allow");
    }
  }
}
