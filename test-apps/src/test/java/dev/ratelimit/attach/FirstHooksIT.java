package dev.ratelimit.attach;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.plain.Sleeper;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.harness.Suite;
import org.junit.jupiter.api.Test;

/** A hook that comes late must not need a JDK class while that class is being transformed. */
@OnJava({8, 17, 25})
class FirstHooksIT implements Suite {
  private static final String OUTGOING = "rules.out { http-client {}, limit = 1/h }\n";

  @Override
  public void application(Launch launch) {
    launch.main(Sleeper.class);
  }

  @Test
  void theFirstMethodRuleOfAReloadHoldsAndBreaksNoClassOfTheJdk(Launch launch) {
    Jvm jvm = launch.rules(OUTGOING).spawn();
    jvm.awaitStderr("out: ");

    launch.rules(OUTGOING + "rules.work { method = com.acme.plain.Sleeper.work, limit = 0/h }");
    jvm.awaitStderr("reloaded");

    assertThat(jvm.awaitExit()).isZero();
    assertThat(jvm.stdout()).containsExactly("refused");
  }
}
