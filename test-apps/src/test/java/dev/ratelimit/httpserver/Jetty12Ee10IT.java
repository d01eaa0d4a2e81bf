package dev.ratelimit.httpserver;

import dev.ratelimit.harness.Launch;

class Jetty12Ee10IT extends Jetty12Contract implements ReloadContract {
  @Override
  public void application(Launch launch) {
    environment(launch, "ee10").relocate("javax.servlet", "jakarta.servlet");
  }

  /** This environment ignores the charset that an application sets for a form. */
  @Override
  public String cityAsTheShopDecodesIt() {
    return "%C5%81%C3%B3d%C5%BA";
  }
}
