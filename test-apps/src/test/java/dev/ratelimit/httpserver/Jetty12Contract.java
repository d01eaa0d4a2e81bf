package dev.ratelimit.httpserver;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.shop.Opening;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.harness.Rules;
import org.junit.jupiter.api.Test;

/** The shop's wars in one of the servlet environments of Jetty 12. */
@OnJava({17, 25})
abstract class Jetty12Contract extends HttpServerContract {
  static Launch environment(Launch launch, String name) {
    Archive.war(Opening.class, "BASIC").zip(launch.directory().resolve("shop.war"));
    Archive.war(Opening.class, "FORM").zip(launch.directory().resolve("portal.war"));
    return launch
        .file("Jetty12Shop.java", Archive.resource("Jetty12Shop.java").replace("ENVIRONMENT", name))
        .main("Jetty12Shop.java")
        .options("-Djava.io.tmpdir=" + launch.directory())
        .libraries("org.eclipse.jetty.%s:jetty-%<s-webapp:12.1.11".formatted(name));
  }

  @Test
  @Rules("core { http-server.path = /core/ping, limit = 1/h }")
  void aHandlerWithoutServletsIsLimitedToo() {
    assertThat(get("/core/ping").statuses(2)).containsExactly(204, 429);
  }
}
