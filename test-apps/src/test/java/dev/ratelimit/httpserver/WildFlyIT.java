package dev.ratelimit.httpserver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.harness.Rules;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@OnJava({8, 17})
class WildFlyIT extends HttpServerContract {
  @Override
  public void application(Launch launch) {
    WildFly.withShop(launch);
  }

  @Override
  @BeforeEach
  void enter(Jvm server) {
    Eventually.holds(() -> assertThat(server.attempt("state")).isEqualTo("running"));
    super.enter(server);
  }

  @Test
  void bootsWithItsOwnLogging(Jvm server) {
    assertThat(server.ask("logManager")).isEqualTo("org.jboss.logmanager.LogManager");
    Eventually.holds(
        () -> assertThat(server.stdout()).anyMatch(line -> line.contains("WFLYSRV0025")));
  }

  @Test
  @Rules(
      """
      greetings { method = com.acme.shop.WildFlyShop.greet, key = arg0, limit = 1/h }
      fetches { http-client.path = "/shop/fetched/*", key = path, limit = 1/h, max-wait = 0 }
      queries { jdbc.table = users, key = sql, limit = 1/h, max-wait = 0 }
      """)
  void keyedRulesOfEveryOtherKindHold(Jvm server) {
    oncePerKey(server, "greet", "alice", "bob", "greetings");
    oncePerKey(server, "fetch", "/shop/fetched/a", "/shop/fetched/b", "fetches");
    String query = "select %s from information_schema.users";
    oncePerKey(server, "query", query.formatted("name"), query.formatted("admin"), "queries");
  }

  private static void oncePerKey(
      Jvm server, String command, String key, String other, String rule) {
    server.ask(command, key);
    assertThat(server.attempt(command, key)).startsWith("threw").contains(rule);
    server.ask(command, other);
  }
}
