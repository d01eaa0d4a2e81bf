package dev.ratelimit.httpserver;

import dev.ratelimit.harness.Launch;

class Jetty12Ee8IT extends Jetty12Contract {
  @Override
  public void application(Launch launch) {
    environment(launch, "ee8");
  }
}
