package dev.ratelimit.insight;

import static dev.ratelimit.insight.Shell.JAR;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.harness.Build;
import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.insight.Shell.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Optional;
import org.junit.jupiter.api.Test;

@OnJava(17)
class DiscoverIT extends MarketSuite {
  private static final String RULE = "rules.health { http-server.path = /health, limit = \"1/h\" }";

  @Test
  void twoAtOnceEachCountEveryCallOnceAndTheLastRemovesTheAgent(Launch launch) throws Exception {
    open(launch);
    Job first = discoverOnATerminal("first.conf");
    Job second = discoverOnATerminal("second.conf");
    awaitWatching(first);
    awaitWatching(second);
    for (int id = 0; id < 30; id++) {
      get("/api/orders/" + id, "a");
    }
    get("/later", "a");
    get("/%22%7D%0A$%7BHOME%7D%1B/caf%C3%A9", "a");
    market.ask("importOrders", 7);
    market.ask("execute", "create table \"x}\n${y}\" (id int)");
    market.ask("ping");

    assertThat(pressCtrlC(first, "first.conf"))
        .containsSubsequence(
            "Inbound requests: 33 calls",
            "get-api-orders-id {  # 30 calls",
            "get-later {  # 1 call,",
            "read-customers {  # 30 calls",
            "read-orders {  # 30 calls",
            "write-orders {  # 7 calls",
            "write-customers {  # 1 call,",
            "to-127-0-0-1 {  # 1 call,")
        .contains("path = \"/{id}/caf\\u00e9\"", "table = \"x*$*y*\"");
    get("/api/orders/30", "a");
    assertThat(pressCtrlC(second, "second.conf")).contains("get-api-orders-id {  # 31 calls");
    awaitNoAgent();
    assertThat(market.stderr()).noneMatch(line -> line.startsWith("[ratelimit]"));
    assertThat(shell.run(JAR + "check first.conf")).contains("is valid: 10 rules");
  }

  @Test
  void rulesThatAreAttachedMeanwhileStay(Launch launch) throws Exception {
    open(launch);
    Job discover = discoverOnATerminal("seen.conf");
    awaitWatching(discover);
    Files.writeString(shell.directory.resolve("rules.conf"), RULE);
    shell.run(JAR + "attach $PID rules.conf");

    assertThat(get("/health", "a")).isEqualTo(200);
    assertThat(get("/health", "a")).isEqualTo(429);
    assertThat(pressCtrlC(discover, "seen.conf")).contains("get-health {  # 2 calls");
    assertThat(get("/health", "a")).isEqualTo(429);
  }

  @Test
  void aRunningAgentKeepsItsRulesAndAPipeGetsNoProgressBar(Launch launch) throws Exception {
    open(launch.rules(RULE).options("-javaagent:" + Build.AGENT_JAR + "=rules.conf"));
    assertThat(get("/health", "a")).isEqualTo(200);

    Job discover = shell.start(JAR + "discover $PID --for 1s");

    assertThat(discover.status()).isZero();
    assertThat(discover.err()).isEmpty();
    assertThat(discover.out()).contains("Inbound requests: none seen");
    assertThat(get("/health", "a")).isEqualTo(429);
  }

  @Test
  void theAgentLeavesByItselfWhenTheCommandIsKilled(Launch launch) throws Exception {
    open(launch);
    Job discover = discoverOnATerminal("never.conf");
    awaitWatching(discover);
    assertThat(market.askInt("threadsNamed", "ratelimit")).isPositive();

    Optional<ProcessHandle> java =
        discover
            .process()
            .descendants()
            .filter(each -> each.info().command().orElse("").endsWith("/java"))
            .findFirst();
    java.orElseThrow().destroyForcibly();

    awaitNoAgent();
    assertThat(get("/api/orders/1", "a")).isEqualTo(200);
  }

  /** {@code script} gives it a terminal, where what the test writes counts as typed. */
  private Job discoverOnATerminal(String file) throws IOException {
    return shell.start(
        "exec script -qec 'exec " + JAR + "discover $PID --for 1h > " + file + "' /dev/null");
  }

  private static void awaitWatching(Job discover) {
    Eventually.holds(() -> assertThat(discover.out()).containsPattern("\\[[#.]+] \\d+s left"));
  }

  private String pressCtrlC(Job discover, String file) throws Exception {
    discover.process().getOutputStream().write(3);
    discover.process().getOutputStream().flush();
    assertThat(discover.status()).isEqualTo(130);
    return Files.readString(shell.directory.resolve(file));
  }
}
