package dev.ratelimit.httpserver;

import com.acme.shop.TomcatShop;
import dev.ratelimit.harness.Launch;

/** The shop on Tomcat, for the suites that run it. */
final class Tomcats {
  private Tomcats() {}

  static void version9(Launch launch) {
    version(launch, "9.0.108");
  }

  static Launch version(Launch launch, String version) {
    return launch
        .main(TomcatShop.class)
        .libraries("org.apache.tomcat.embed:tomcat-embed-core:" + version)
        .tolerating("Creation of SecureRandom instance");
  }
}
