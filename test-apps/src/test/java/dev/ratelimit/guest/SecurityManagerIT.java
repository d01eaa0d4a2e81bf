package dev.ratelimit.guest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.harness.Build;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;
import org.junit.jupiter.api.Test;

/** A policy that was written before the agent came. */
@OnJava(8)
class SecurityManagerIT extends WorkshopSuite {
  private static final String GRANT = "grant codeBase \"file:%s\" { permission %s; };\n";
  private static final String APPLICATION =
      GRANT.formatted(
          Build.APPLICATIONS_JAR, "java.lang.reflect.ReflectPermission \"suppressAccessChecks\"");

  @Test
  void withoutAGrantTheApplicationRunsAndTheLogSaysWhatToAdd(Launch launch) {
    Jvm jvm = start(launch.tolerating("could not start"), APPLICATION);
    assertThat(jvm.askInt("useClass")).isEqualTo(10);
    jvm.awaitStderr("nothing is limited", "java.security.AllPermission");
  }

  @Test
  void withAGrantLimitsHoldAndTheApplicationGainsNothing(Launch launch) {
    launch.rules(RULE + BY_FIELD);
    Jvm jvm =
        start(
            launch, APPLICATION + GRANT.formatted(Build.AGENT_JAR, "java.security.AllPermission"));
    assertLimited(jvm);
    assertThat(jvm.askInt("start", "drill")).isEqualTo(2);
    assertThat(jvm.askInt("start", "saw")).isEqualTo(2);
    assertThat(jvm.attempt("startProcess", "true")).contains("AccessControlException");
  }

  private static Jvm start(Launch launch, String policy) {
    return launch
        .file("app.policy", policy)
        .options("-Djava.security.manager", "-Djava.security.policy=app.policy")
        .start();
  }
}
