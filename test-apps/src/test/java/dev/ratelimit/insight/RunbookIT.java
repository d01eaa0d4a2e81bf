package dev.ratelimit.insight;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.harness.Build;
import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Runs the blocks of docs/runbooks.md as they stand, in order, against the market under load. */
@OnJava(17)
class RunbookIT extends MarketSuite {
  private static final int NO_ANSWER = -1;

  private final Queue<String> blocks = new ArrayDeque<>();
  private final ScheduledExecutorService clients = Executors.newScheduledThreadPool(3);
  private final List<Future<?>> load = new ArrayList<>();

  @Test
  void theGreedyTenantIsFoundAndStoppedWhileOthersAreServed(Launch launch) throws Exception {
    follow("One tenant is eating the database", launch);
    Set<Integer> greedy = send("/api/orders/", "greedy", 10);
    Set<Integer> modest = send("/api/orders/", "modest", 250);

    assertThat(next()).contains(String.valueOf(market.pid()));
    assertThat(next()).contains("path = \"/api/orders/{id}\"", "table = \"orders\"");
    next();
    String whoIsIt = blocks.remove();
    Eventually.holds(
        () ->
            assertThat(shell.run(whoIsIt))
                .containsPattern("most refused +[\\d,]+  header.X-Tenant=greedy")
                .doesNotContain("modest"));
    assertThat(greedy).containsExactly(200);

    next();
    Eventually.holds(() -> assertThat(greedy).contains(429));
    assertThat(next()).containsPattern("tenants +[\\d,]+ +0 +[1-9]").doesNotContain("dry run");
    long start = System.nanoTime();
    int queriesBefore = market.askInt("queries");

    next();
    Eventually.holds(() -> assertThat(shell.rules()).containsKey("orders"));
    Eventually.holds(
        () -> assertThat(shell.rules().get("orders").get("delayed").getAsLong()).isPositive());
    assertThat(shell.rules().get("orders").get("key").getAsString())
        .isEqualTo("request.header.X-Tenant");
    Eventually.holds(
        () -> assertThat(shell.rules().get("orders").get("keys").getAsLong()).isEqualTo(2));
    int queries = market.askInt("queries") - queriesBefore;
    long seconds = (System.nanoTime() - start) / SECONDS.toNanos(1) + 1;
    assertThat((long) queries).isLessThanOrEqualTo((10 + 4) * seconds + 2);

    next();
    awaitNoAgent();
    assertThat(burst("/api/orders/1")).containsOnly(200);
    assertThat(greedy).containsOnly(200, 429);
    assertThat(modest).containsExactly(200);
  }

  @Test
  void aRollOutRefusesNothingUntilItIsEnforced(Launch launch) throws Exception {
    follow("Rolling limits out safely", launch);
    shell.set("SPAN", "2s");
    shell.set("APP", Build.APPLICATIONS_JAR);
    Set<Integer> orders = send("/api/orders/", "modest", 250);
    Set<Integer> offers = send("/api/offers/", "modest", 250);

    next();
    assertThat(next()).contains("rules.conf is valid: 4 rules");
    next();
    assertThat(burst("/api/offers/1")).containsOnly(200);
    assertThat(next()).containsPattern("get-api-offers-id \\(dry run\\) +\\d+ +0 +[1-9]");
    assertThat(offers).containsExactly(200);

    next();
    Eventually.holds(() -> assertThat(burst("/api/offers/1")).contains(429));
    next();
    Eventually.holds(() -> assertThat(burst("/api/offers/1")).containsOnly(200));
    assertThat(orders).containsExactly(200);
  }

  @AfterEach
  void everyBlockWasRun() {
    load.forEach(client -> client.cancel(false));
    clients.shutdown();
    assertThat(blocks).isEmpty();
  }

  private void follow(String heading, Launch launch) throws IOException {
    String page = Files.readString(Path.of("../docs/runbooks.md"));
    String section = page.split("## " + heading, -1)[1].split("\n## ", -1)[0];
    Pattern.compile("(?s)```\\w*\n(.*?)```")
        .matcher(section)
        .results()
        .forEach(block -> blocks.add(block.group(1)));
    open(launch);
  }

  private String next() throws IOException, InterruptedException {
    return shell.run(blocks.remove());
  }

  /** Keeps sending requests with a pause between them, and gives the statuses as they come. */
  private Set<Integer> send(String path, String tenant, int pauseMillis) {
    Set<Integer> statuses = new CopyOnWriteArraySet<>();
    AtomicInteger id = new AtomicInteger();
    Runnable request =
        () -> {
          try {
            statuses.add(get(path + id.incrementAndGet(), tenant));
          } catch (IOException e) {
            statuses.add(NO_ANSWER);
          }
        };
    load.add(clients.scheduleWithFixedDelay(request, 0, pauseMillis, MILLISECONDS));
    return statuses;
  }

  private List<Integer> burst(String path) throws IOException {
    List<Integer> statuses = new ArrayList<>();
    while (statuses.size() < 100) {
      statuses.add(get(path, "greedy"));
    }
    return statuses;
  }
}
