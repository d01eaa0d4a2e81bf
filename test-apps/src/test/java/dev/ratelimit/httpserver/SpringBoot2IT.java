package dev.ratelimit.httpserver;

import dev.ratelimit.harness.Build;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;
import java.util.stream.Stream;

@OnJava(8)
class SpringBoot2IT extends SpringBootContract {
  @Override
  public void application(Launch launch) {
    // Spring Security 5.8 is the oldest that can be configured with the same calls as today's.
    String[] security =
        Stream.of("config", "core", "crypto", "web")
            .map("org.springframework.security:spring-security-%s:5.8.16"::formatted)
            .toArray(String[]::new);
    String launcher = "org.springframework.boot.loader.JarLauncher";
    executableJar(launch, "2.7.18", launcher, Build.APPLICATIONS_JAR, security)
        .arguments("--server.forward-headers-strategy=native");
  }
}
