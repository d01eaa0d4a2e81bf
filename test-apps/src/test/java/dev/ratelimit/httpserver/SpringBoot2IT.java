package dev.ratelimit.httpserver;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.shop.Action;
import com.acme.shop.BootShop;
import com.acme.shop.Jetty9Shop;
import com.acme.shop.Opening;
import com.acme.shop.Shop;
import com.acme.shop.UndertowShop;
import com.acme.shop.WildFlyShop;
import dev.ratelimit.harness.Build;
import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.Libraries;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.harness.Rules;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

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
