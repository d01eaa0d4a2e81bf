package dev.ratelimit.guest;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.courier.Courier;
import com.acme.plain.Greeter;
import com.acme.saboteur.Saboteur;
import com.acme.shop.TomcatShop;
import com.acme.workshop.Queries;
import com.sun.net.httpserver.HttpServer;
import dev.ratelimit.harness.Jars;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.harness.Suite;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A fault in any hook lets the call through, leaks no permit, and is logged once. */
@OnJava(25)
class FaultsIT implements Suite {
  private static final String APACHE4 = "org.apache.httpcomponents:httpclient:4.5.14";
  private static final String APACHE5 = "org.apache.httpcomponents.client5:httpclient5:5.5";

  @Override
  public void application(Launch launch) {
    try {
      Map<String, String> headers = Map.of("Premain-Class", Saboteur.class.getName());
      Path jar = Jars.write(launch.directory().resolve("saboteur.jar"), headers, Map.of());
      launch
          .options("-javaagent:" + jar)
          .libraries("org.ow2.asm:asm:9.11.1")
          .tolerating("ArithmeticException|SecureRandom");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void inAMethod(Launch launch) throws Exception {
    Jvm jvm = start(launch.main(Greeter.class), "method = com.acme.plain.Greeter.greet");
    assertHarmless(jvm, () -> jvm.attempt("greet", "Ada"), "Hello, Ada");
  }

  @Test
  void inAStatement(Launch launch) throws Exception {
    Jvm jvm = start(launch.main(Queries.class).libraries("com.h2database:h2:2.2.224"), "jdbc {}");
    assertHarmless(
        jvm, () -> jvm.attempt("execute", "select * from information_schema.users"), "true");
  }

  @Test
  void inAServlet(Launch launch) throws Exception {
    launch.main(TomcatShop.class).libraries("org.apache.tomcat.embed:tomcat-embed-core:9.0.108");
    Jvm jvm = start(launch, "http-server {}");
    URL page = URI.create("http://127.0.0.1:" + jvm.ask("port") + "/shop/page").toURL();
    assertHarmless(
        jvm, () -> "" + ((HttpURLConnection) page.openConnection()).getResponseCode(), "200");
  }

  @ParameterizedTest
  @CsvSource({
    "UrlConnectionClient,",
    "JdkClient$Async,",
    "Apache4Client," + APACHE4,
    "Apache4AsyncClient, org.apache.httpcomponents:httpasyncclient:4.1.5",
    "Apache5Client," + APACHE5,
    "Apache5AsyncClient," + APACHE5,
    "CommonsClient, commons-httpclient:commons-httpclient:3.1",
    "OkClient$Blocking, com.squareup.okhttp3:okhttp:3.14.9"
  })
  void inAClient(String client, String library, Launch launch) throws Exception {
    URI testClasses = getClass().getProtectionDomain().getCodeSource().getLocation().toURI();
    launch
        .main(Courier.class)
        .classPath(Path.of(testClasses))
        .arguments("com.acme.courier." + client);
    Jvm jvm = start(library == null ? launch : launch.libraries(library), "http-client {}");
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          exchange.sendResponseHeaders(200, -1);
          exchange.close();
        });
    server.start();
    try {
      String url = "http://127.0.0.1:" + server.getAddress().getPort() + "/";
      assertHarmless(jvm, () -> jvm.ask("send", url), "200");
    } finally {
      server.stop(0);
    }
  }

  private static Jvm start(Launch launch, String calls) {
    return launch
        .rules("rules.broken { " + calls + ", concurrency = 1, limit = 6/h, max-wait = 5s }")
        .start();
  }

  /** Three calls meet the fault, three need the permit back, and then the limit still holds. */
  private static void assertHarmless(Jvm jvm, Callable<String> call, String success)
      throws Exception {
    for (int i = 0; i < 6; i++) {
      assertThat(call.call()).as("call %d", i).isEqualTo(success);
    }
    assertThat(List.of(call.call(), call.call(), call.call(), call.call()))
        .last()
        .isNotEqualTo(success);
    jvm.awaitStderr("fault while");
    assertThat(jvm.stderr()).filteredOn(line -> line.contains("fault while")).hasSize(1);
  }
}
