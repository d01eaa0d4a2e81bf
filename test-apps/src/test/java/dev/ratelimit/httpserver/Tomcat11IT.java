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

@OnJava({17, 25})
class Tomcat11IT extends HttpServerContract {
  @Override
  public void application(Launch launch) {
    Tomcats.version(launch, "11.0.29").relocate("javax.servlet", "jakarta.servlet");
  }
}
