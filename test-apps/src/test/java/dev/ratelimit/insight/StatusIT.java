package dev.ratelimit.insight;

import static dev.ratelimit.insight.Shell.JAR;
import static org.assertj.core.api.Assertions.assertThat;

import com.acme.plain.Greeter;
import com.google.gson.JsonObject;
import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.harness.Rules;
import dev.ratelimit.insight.Shell.Job;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@OnJava({8, 17})
class StatusIT extends ShellSuite {
  @Override
  public void application(Launch launch) {
    launch.main(Greeter.class);
  }

  @BeforeEach
  void aim(Jvm greeter) {
    shell.set("PID", greeter.pid());
  }

  @Test
  @Rules("greet { method = \"com.acme.plain.Greeter.greet\", key = arg0, limit = \"3/h\" }")
  void countsAreWhatCallersSawAndAHostileKeyStaysText(Jvm greeter) throws Exception {
    assertThat(greeter.askInt("greetOften", "secret\033[2J\n\u009b", 10)).isEqualTo(3);

    JsonObject rule = shell.rules().get("greet");
    assertThat(rule.get("admitted").getAsInt()).isEqualTo(3);
    assertThat(rule.get("rejected").getAsInt()).isEqualTo(7);
    assertThat(rule.has("hint")).isFalse();
    assertThat(shell.run(JAR + "status $PID"))
        .containsPattern("greet +3 +0 +7 +0 +- +1\n")
        .contains("com.acme.plain.Greeter: greet")
        .doesNotContain("secret");
    assertThat(
            shell.run(JAR + "status $PID --show-keys; " + JAR + "status $PID --show-keys --json"))
        .contains("7  arg0=secret\\u001b[2J\\u000a\\u009b")
        .matches("[ -~\n]*");
  }

  @Test
  @Rules(
      """
      class { method = "com.acme.plain.Greter.greet", concurrency = 1 }
      package { method = "com.acme.plane.*.greet", concurrency = 1 }
      name { method = "com.acme.plain.Greeter.gret", concurrency = 1 }
      overload { method = "com.acme.plain.Greeter.greet(int)", concurrency = 1 }
      annotation { method = "@com.acme.Costly", concurrency = 1 }
      idle { method = "com.acme.plain.Greeter.sees", concurrency = 1 }
      inbound { http-server {}, concurrency = 1 }
      database { jdbc {}, concurrency = 1 }
      outbound { http-client {}, concurrency = 1 }
      """)
  void aRuleThatHasNotFiredSaysWhy() throws Exception {
    Map<String, JsonObject> rules = shell.rules();

    Map.of(
            "class",
                "no class com.acme.plain.Greter loaded so far; nearest: com.acme.plain.Greeter",
            "package", "nearest packages: com.acme.plain",
            "name", "com.acme.plain.Greeter has no method gret; nearest: greet",
            "overload", "with those parameters; it has: greet(String)",
            "annotation", "is annotated @com.acme.Costly",
            "idle", "no call has matched yet",
            "inbound", "nothing is hooked: no servlet container",
            "database", "nothing is hooked: no JDBC driver",
            "outbound", "nothing is hooked: no HTTP client")
        .forEach(
            (name, hint) -> assertThat(rules.get(name).get("hint").getAsString()).contains(hint));
  }

  @Test
  void watchingAddsRatesAndEndsWithItsReader() throws Exception {
    assertThat(shell.run(JAR + "status $PID --watch | sed '/ADMITTED.s/q'"))
        .contains("ADMITTED/s  REJECTED/s")
        .doesNotContain("\033");
  }

  @Test
  void watchingOnATerminalRedrawsShowsABadFileAndEndsWithTheJvm(Launch launch) throws Exception {
    Jvm own = launch.rules("rules {}").start();
    Job watch = shell.start("script -qec '" + JAR + "status " + own.pid() + " --watch' /dev/null");
    launch.rules("rules {}\nlimt = 1");

    Eventually.holds(
        () -> assertThat(watch.out()).contains("\033[H", "NOT IN EFFECT", "rules.conf:2: unknown"));
    own.kill();
    assertThat(watch.status()).isEqualTo(1);
  }

  @Test
  void aBadDurationIsBadInput() throws Exception {
    Job discover = shell.start(JAR + "discover $PID --for 30");

    assertThat(discover.status()).isEqualTo(2);
    assertThat(discover.err()).isEqualTo("--for: 30 needs a unit, as in 30ms or 30s\n");
  }
}
