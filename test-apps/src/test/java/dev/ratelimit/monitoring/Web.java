package dev.ratelimit.monitoring;

import com.acme.ledger.WebLedger;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;

/** A client for the admin port and for the application beside it. */
final class Web {
  static final String ANY_PORT = "admin.listen = \"127.0.0.1:0\"\n";

  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private Web() {}

  /** Makes the application a Tomcat with a connection pool. */
  static Launch ledger(Launch launch) {
    return launch
        .main(WebLedger.class)
        .libraries("org.apache.tomcat.embed:tomcat-embed-core:9.0.108")
        .libraries("com.zaxxer:HikariCP:4.0.3", "org.slf4j:slf4j-nop:1.7.36")
        .libraries("com.h2database:h2:2.2.224")
        .tolerating("Creation of SecureRandom instance");
  }

  /** Waits for the log to name the dashboard's address, which ends in a slash. */
  static String dashboardOf(Jvm jvm) {
    return jvm.awaitStderr("dashboard at ").replaceAll(".* ", "");
  }

  static HttpResponse<String> get(String url) throws IOException, InterruptedException {
    return CLIENT.send(
        HttpRequest.newBuilder(URI.create(url)).build(), HttpResponse.BodyHandlers.ofString());
  }
}
