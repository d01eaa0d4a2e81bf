package dev.ratelimit.redis;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.courier.Apache5AsyncClient;
import com.acme.courier.Courier;
import com.sun.net.httpserver.HttpServer;
import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.OnJava;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Sharing through one healthy server. */
@OnJava(17)
class RedisIT extends ProductContract {
  @Test
  void aCallIsChargedToAllItsRulesOrNoneInOneScriptCall() {
    Server server = server();
    write(
        "url = " + server.url() + PATIENT,
        "wide: limit = 10/h",
        "narrow: limit = 3/h",
        "own: limit = 2/h, store = local");
    Jvm jvm = fleet(1).get(0);
    long before = server.decisions();

    assertThat(passing(jvm, 3, "wide narrow")).isEqualTo(3);
    assertThat(server.decisions() - before).isEqualTo(3);
    assertThat(passing(jvm, 3, "wide narrow own")).isZero();
    assertThat(passing(jvm, 5, "wide own")).isEqualTo(2);

    server.cli("SCRIPT", "FLUSH");
    assertThat(jvm.ask("workInterrupted", "wide")).isEqualTo("true");
    assertThat(passing(jvm, 10, "wide")).isEqualTo(4);
    assertThat(jvm.attempt("work", "wide", "ann")).contains("allows 10/h; try again in ");
    assertNoOutage(List.of(jvm));
  }

  @Test
  void aFloodOnARefusedKeyAndAHotKeySendFewScriptCalls() {
    Server server = server();
    write("url = " + server.url() + PATIENT, "spent: limit = 5/h", "hot: limit = 100000000/h");
    Jvm jvm = fleet(1).get(0);
    long before = server.decisions();
    long start = System.nanoTime();

    assertThat(passing(jvm, 50_000, "spent")).isEqualTo(5);
    long seconds = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start);
    assertThat(server.decisions() - before).isLessThanOrEqualTo(6 + seconds);

    assertThat(passing(jvm, 500_000, "hot")).isEqualTo(500_000);
    assertThat(server.decisions() - before).isLessThan(50_000);
  }

  @Test
  void blocksOverridesAndResetsReachEveryJvm() {
    Server server = server();
    write(
        "url = " + server.url() + PATIENT,
        "login: limit = 2/s, block-for = 1h",
        "plan: limit = 1/h, overrides = [{ key = ann, limit = 3/h }]");
    List<Jvm> fleet = fleet(2);
    Jvm one = fleet.get(0);
    Jvm other = fleet.get(1);

    assertThat(passing(one, 100, "login")).isLessThan(100);
    Eventually.holds(() -> assertThat(other.attempt("work", "login", "ann")).contains("blocked"));

    assertThat(passing(fleet, 5, "plan")).isEqualTo(3);
    for (String key : List.of("bob", "long".repeat(50))) {
      assertThat(one.askInt("tryHere", 5, "plan", key)).isOne();
      assertThat(output("reset", other.pid(), "plan", key)).contains("1 key");
      Eventually.holds(() -> assertThat(one.askInt("tryHere", 1, "plan", key)).isOne());
    }
    assertThat(passing(fleet, 5, "plan")).isZero();

    output("reset", other.pid(), "login");
    Eventually.holds(() -> assertThat(passing(one, 1, "login")).isOne());
  }

  @Test
  void outcomesThatDoNotCountAreRefundedAndOneAwaitedElsewhereStartsNoBlock() {
    String rule = "errors: limit = 2/h, block-for = 1d, count-when.exception = \"*IllegalState*\"";
    write("url = " + server().url() + PATIENT, rule);
    List<Jvm> fleet = fleet(2);
    Jvm one = fleet.get(0);
    Jvm other = fleet.get(1);

    assertThat(passing(one, 20, "errors")).isEqualTo(20);
    assertThat(one.attempt("work", "failing errors", "ann")).contains("the job failed");
    CompletableFuture<String> slow = one.begin("work", "slow errors", "ann");
    Eventually.holds(() -> assertThat(one.ask("isSlow")).isEqualTo("true"));
    assertThat(other.attempt("work", "errors", "ann")).contains("2/h").doesNotContain("blocked");

    one.ask("rest");
    assertThat(slow.join()).isEqualTo("done");
    Eventually.holds(
        () -> assertThat(other.attempt("work", "failing errors", "ann")).contains("job failed"));
    Eventually.holds(() -> assertThat(one.attempt("work", "errors", "ann")).contains("blocked"));
  }

  @Test
  void anAsynchronousRequestIsDeferredWhileRedisIsAsked() throws IOException {
    Server server = server();
    AtomicInteger arrivals = new AtomicInteger();
    HttpServer partner =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    partner.createContext(
        "/",
        exchange -> {
          arrivals.incrementAndGet();
          exchange.sendResponseHeaders(200, -1);
          exchange.close();
        });
    partner.start();
    try {
      String url = "http://127.0.0.1:" + partner.getAddress().getPort() + "/";
      launch.main(Courier.class).arguments(Apache5AsyncClient.class.getName());
      launch.libraries("org.apache.httpcomponents.client5:httpclient5:5.6.3");
      launch.rules("rules.quota { http-client {}, limit = 1/h, store = redis }\n" + redis(server));
      Jvm jvm = fleet(1).get(0);

      server.freeze();
      int request = jvm.askInt("start", url);
      assertThat(arrivals).hasValue(0);
      server.thaw();

      assertThat(jvm.ask("outcome", request)).isEqualTo("200");
      assertThat(jvm.ask("send", url)).contains("IOException", "allows 1/h");
      assertThat(arrivals).hasValue(1);
      assertNoOutage(List.of(jvm));
    } finally {
      partner.stop(0);
    }
  }

  @Test
  void aReloadKeepsWhatIsUsedWhereverItIsKeptAndLeavesNoThreadBehind() {
    Server server = server();
    String redis = "url = " + server.url() + PATIENT;
    write(redis, "job: limit = 10/h, store = local");
    Jvm jvm = launch.start();
    assertThat(passing(jvm, 4, "job")).isEqualTo(4);
    assertThat(jvm.ask("threads", "ratelimit-redis")).isEmpty();

    write(redis, "job: limit = 10/h");
    jvm.awaitStderr("10/h", "across JVMs");
    assertThat(passing(jvm, 10, "job")).isEqualTo(6);

    write(redis, "job: limit = 12/h, algorithm = token-bucket");
    jvm.awaitStderr("12/h");
    assertThat(passing(jvm, 10, "job")).isEqualTo(2);

    write(redis, "job: limit = 15/h, store = local");
    jvm.awaitStderr("15/h");
    assertThat(passing(jvm, 10, "job")).isEqualTo(3);
    Eventually.holds(() -> assertThat(jvm.ask("threads", "ratelimit-redis")).isEmpty());
  }

  @Test
  void detachClosesTheConnectionAndFreesTheAgentsClasses() {
    Server server = server();
    write("url = " + server.url() + PATIENT, "job: limit = 100000000/h");
    launch.options("-Xlog:class+unload:file=unloaded.txt");
    Jvm jvm = fleet(1).get(0);
    passing(jvm, 50_000, "job");

    output("detach", jvm.pid());

    Eventually.holds(() -> assertThat(jvm.ask("threads", "ratelimit")).isEmpty());
    Eventually.holds(() -> assertThat(server.cli("CLIENT", "LIST")).hasLineCount(1));
    Eventually.holds(
        () -> {
          jvm.ask("collect");
          assertThat(launch.directory().resolve("unloaded.txt")).content().contains("jedis");
        });
  }
}
