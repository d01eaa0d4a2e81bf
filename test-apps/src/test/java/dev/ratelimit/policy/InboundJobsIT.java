package dev.ratelimit.policy;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.httpserver.Reply;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The examples that limit inbound requests. */
@OnJava(17)
class InboundJobsIT extends JobSuite {
  private static final String BOT = "127.0.0.3";
  private static final String TERMINAL = "192.168.40.7";

  @Test
  void passwordGuessingBlocksTheGuesserAndNotACrowdThatLogsIn(Launch launch) throws Exception {
    String rules = example("password-guessing.conf");
    open(launch.rules(rules));

    assertThat(results(inParallel(30, () -> statuses(10, i -> send(HOME, RIGHT)))))
        .allSatisfy(statuses -> assertThat(statuses).containsOnly(302));
    assertThat(statuses(7, i -> send(GUESSER, WRONG + (i % 2 == 0 ? "" : "&form"))))
        .containsExactly(401, 302, 401, 302, 401, 429, 429);
    assertThat(Integer.parseInt(send(GUESSER, RIGHT).header("Retry-After"))).isBetween(3000, 3600);
    assertThat(results(inParallel(50, () -> send(BOT, WRONG).status())))
        .containsOnly(401, 429)
        .filteredOn(status -> status == 401)
        .hasSize(5);
    assertThat(arrivals()).isEqualTo(300 + 5 + 5);
    assertThat(command("status $PID")).containsPattern("blocked +2 keys");

    launch.rules(rules.replace("5/10min", "50/10min"));
    office.awaitStderr("50/10min");
    assertThat(send(GUESSER, RIGHT).status()).as("a block outlasts a reload").isEqualTo(429);

    command("reset $PID failed-logins " + GUESSER);
    assertThat(send(GUESSER, RIGHT).status()).isEqualTo(302);
    assertThat(send(BOT, RIGHT).status()).isEqualTo(429);
  }

  @Test
  void aDryRunCountsTheBlockThatItWouldImpose(Launch launch) throws Exception {
    open(launch.rules("dry-run = true\n" + example("password-guessing.conf")));

    assertThat(statuses(10, i -> send(HOME, RIGHT))).containsOnly(302);
    assertThat(statuses(8, i -> send(GUESSER, WRONG))).containsOnly(401);

    assertThat(command("status $PID"))
        .containsPattern("failed-logins \\(dry run\\) +15 +0 +3 ")
        .containsPattern("blocked +1 key");
  }

  @Test
  void apiPlansGiveEachKeyItsDueAndShowNone(Launch launch) throws Exception {
    open(launch.rules(example("api-plans.conf")).file(KEYS, example(KEYS)));

    assertThat(callWith("free-0b6e1c").header("RateLimit")).startsWith("\"plans\";r=99;");
    assertThat(statuses(99, i -> callWith("free-0b6e1c"))).containsOnly(200);
    assertThat(callWith("free-0b6e1c").refusingRule()).isEqualTo("plans");
    assertThat(statuses(200, i -> callWith("paid-41f9c3"))).containsOnly(200);
    assertThat(callWith("paid-9999").body()).startsWith("Send your API key");
    assertThat(send(HOME, "GET /api/shows").status()).isEqualTo(401);
    assertThat(arrivals()).isEqualTo(300);

    String paid = IntStream.range(0, 10_000).mapToObj(i -> "paid-" + i).collect(joining("\n"));
    launch.file(KEYS, "define { free = [free-0b6e1c], paid = [" + paid + "] }");
    office.awaitStderr("plans", "one of 10,000 values");

    assertThat(callWith("paid-9999").header("RateLimit-Policy")).isEqualTo("\"plans\";q=10;w=1");
    assertThat(callWith("paid-41f9c3").status()).isEqualTo(401);
    assertThat(callWith("free-0b6e1c").status()).isEqualTo(429);
    shell.set("RULES", launch.directory().resolve("rules.conf"));
    assertThat(command("status $PID") + command("check $RULES") + office.stderr())
        .doesNotContainPattern("(free|paid)-\\d");
  }

  @Test
  void aFlashSaleStartsColdAndHoldsEachBuyerAndAddress(Launch launch) throws Exception {
    open(launch.rules(example("flash-sale.conf")));

    assertThat(statuses(3, i -> buy(HOME, "ann"))).containsOnly(200);
    assertThat(buy(HOME, "ann").refusingRule()).isEqualTo("per-buyer");
    Duration cold =
        timeOf(() -> assertThat(statuses(30, i -> buy(BOT, "bot" + i))).containsOnly(200));
    assertThat(cold).as("at 60/s these take 0.5 s").isGreaterThan(Duration.ofSeconds(1));
    assertThat(buy(BOT, "bot30").refusingRule()).isEqualTo("per-address");
    assertThat(buy(HOME, "bob").status()).isEqualTo(200);
    assertThat(arrivals()).isEqualTo(3 + 30 + 1);
  }

  @Test
  void aFlashSaleExemptsTheShopsTerminalsAndTellsACrowdThatItIsBusy(Launch launch)
      throws IOException {
    launch.file("sale.conf", example("flash-sale.conf"));
    open(launch.rules("include \"sale.conf\"\ntrusted-proxies = [\"%s\"]".formatted(HOME)));

    assertThat(statuses(30, i -> buyFrom("192.168.41.7"))).containsOnly(200);
    assertThat(buyFrom("192.168.41.7").refusingRule()).isEqualTo("per-address");
    assertThat(statuses(31, i -> buyFrom(TERMINAL))).containsOnly(200);

    List<Reply> crowd = results(inParallel(190, () -> buyFrom(TERMINAL)));

    List<Reply> busy = crowd.stream().filter(reply -> reply.status() == 503).toList();
    assertThat(crowd).extracting(Reply::status).containsOnly(200, 503);
    assertThat(busy)
        .allSatisfy(
            reply -> {
              assertThat(reply.body()).startsWith("<h1>We are busy</h1>");
              assertThat(reply.header("Content-Type")).startsWith("text/html");
            });
    assertThat(arrivals()).isEqualTo(30 + 31 + crowd.size() - busy.size());
  }

  /** A new buyer comes through the proxy. */
  private Reply buyFrom(String address) {
    String buyer = "X-Sign-On: " + UUID.randomUUID();
    return send(HOME, "POST /sale/checkout", buyer, "X-Forwarded-For: " + address);
  }

  private Reply buy(String peer, String buyer) {
    return send(peer, "POST /sale/checkout", "X-Sign-On: " + buyer);
  }
}
