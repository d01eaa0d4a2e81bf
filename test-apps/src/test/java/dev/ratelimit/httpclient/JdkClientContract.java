package dev.ratelimit.httpclient;

import static dev.ratelimit.httpclient.Sender.OK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.Rules;
import java.net.URI;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** What both ways to send through {@code java.net.http} have in common. */
abstract class JdkClientContract extends HttpClientContract implements Abilities.Deadlines {
  abstract Class<?> client();

  @Override
  final void stack(Launch launch) {
    String testClasses = client().getProtectionDomain().getCodeSource().getLocation().toString();
    launch.classPath(Path.of(URI.create(testClasses))).arguments(client().getName());
  }

  @Test
  @Rules("slow { http-client { path = \"/slow/*\" }, limit = \"1/2s\" }")
  void aDelayedRedirectHasItsWholeConnectTimeout() {
    assertThat(courier().send("/warm-up")).isEqualTo(OK);

    assertThat(courier().send("/slow/moved timeout=1500")).isEqualTo(OK);
  }
}
