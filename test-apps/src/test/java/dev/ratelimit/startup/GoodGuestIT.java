package dev.ratelimit.startup;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.plain.OwnLogging;
import dev.ratelimit.harness.Build;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;
import org.junit.jupiter.api.Test;

/** The agent leaves its host as it found it. */
@OnJava({8, 17, 25})
class GoodGuestIT extends GreeterSuite {
  @Test
  void itSaysEachRuleOnStderrLeavesStdoutAloneAndLetsTheJvmExit(Launch launch) {
    String other = "rules.login { http-server.path = /login, limit = 5/min }";
    Jvm greeter = launch.rules(allowing(2) + other).start();
    assertThat(greetingsOutOfTen(greeter)).isEqualTo(2);

    assertThat(greeter.awaitExit()).isZero();
    assertThat(greeter.stdout()).isEmpty();
    assertThat(greeter.stderr())
        .allMatch(line -> line.startsWith("[ratelimit] "))
        .anyMatch(line -> line.contains("greetings") && line.contains("Greeter.greet"))
        .anyMatch(line -> line.contains("login") && line.contains("/login"));
  }

  @Test
  void theApplicationStillChoosesItsLogManagerAfterAKeyedCall(Launch launch) {
    Jvm jvm = launch.main(OwnLogging.class).rules(allowing(1)).spawn();
    assertThat(jvm.awaitExit()).isZero();
    assertThat(jvm.stdout()).containsExactly(OwnLogging.Manager.class.getName());
  }

  @Test
  void rulesHoldForTheFirstCallOfMain(Launch launch) {
    Jvm jvm = launch.main(OwnLogging.class).rules(allowing(0)).spawn();
    assertThat(jvm.awaitExit()).isOne();
    jvm.awaitStderr("RejectedExecutionException", "greetings");
  }

  @Test
  void givenTwiceItChargesOnceAndSaysItsRulesOnce(Launch launch) {
    Jvm greeter = launch.rules(allowing(4)).options(AGENT + "=rules.conf").start();
    assertThat(greetingsOutOfTen(greeter)).isEqualTo(4);
    assertThat(greeter.awaitExit()).isZero();
    assertThat(greeter.stderr()).filteredOn(line -> line.contains("Greeter.greet")).hasSize(1);
  }

  @Test
  void commandsWorkWhereEveryJvmIsGivenTheAgent(Launch launch) {
    launch.withoutAgent().environment("JAVA_TOOL_OPTIONS", AGENT + "=absent.conf");
    Jvm check =
        launch.rules(allowing(1)).jar(Build.AGENT_JAR).arguments("check", "rules.conf").spawn();
    assertThat(check.awaitExit()).isZero();
    assertThat(check.stdout()).anyMatch(line -> line.contains("greetings"));
    assertThat(check.stderr()).noneMatch(line -> line.contains("[ratelimit]"));
  }
}
