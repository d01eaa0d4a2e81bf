package dev.ratelimit.httpserver;

import dev.ratelimit.harness.Build;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.Libraries;
import dev.ratelimit.harness.OnJava;
import java.nio.file.Path;
import java.util.Map;

@OnJava(25)
class SpringBoot4IT extends SpringBootContract {
  @Override
  public void application(Launch launch) {
    Path ported =
        Libraries.relocate(Build.APPLICATIONS_JAR, Map.of("javax.servlet", "jakarta.servlet"));
    executableJar(launch, "4.2.0", "org.springframework.boot.loader.launch.JarLauncher", ported)
        .arguments("--server.forward-headers-strategy=framework");
  }
}
