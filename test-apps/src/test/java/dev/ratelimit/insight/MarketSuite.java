package dev.ratelimit.insight;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.market.Market;
import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;

/** Tests of the market, which starts without the agent. */
abstract class MarketSuite extends ShellSuite {
  Jvm market;
  private int port;

  @Override
  public void application(Launch launch) {
    launch
        .main(Market.class)
        .libraries("org.apache.tomcat.embed:tomcat-embed-core:9.0.108", "com.h2database:h2:2.2.224")
        .withoutAgent()
        .tolerating("Creation of SecureRandom instance")
        .tolerating("^WARNING: (A Java agent|If a serviceability|Dynamic loading)");
  }

  void open(Launch launch) throws IOException {
    market = launch.start();
    port = market.askInt("port");
    shell.set("PID", market.pid());
    assertThat(get("/api/orders/1", "warm-up")).isEqualTo(200);
  }

  int get(String path, String tenant) throws IOException {
    HttpURLConnection request =
        (HttpURLConnection) URI.create("http://127.0.0.1:" + port + path).toURL().openConnection();
    request.setRequestProperty("X-Tenant", tenant);
    int status = request.getResponseCode();
    (status < 400 ? request.getInputStream() : request.getErrorStream()).close();
    return status;
  }

  void awaitNoAgent() {
    Eventually.holds(() -> assertThat(market.askInt("threadsNamed", "ratelimit")).isZero());
  }
}
