package dev.ratelimit.guest;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.workshop.Workshop;
import dev.ratelimit.harness.Build;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.Suite;

/** Runs the workshop in odd company, under a keyed rule that names a supertype. */
abstract class WorkshopSuite implements Suite {
  static final String AGENT = "-javaagent:" + Build.AGENT_JAR + "=rules.conf";
  static final String RULE =
      "rules.machines { method = \"com.acme.workshop.Workshop$Tool.use\", key = method, limit = 3/h }\n";
  static final String BY_FIELD =
      "rules.wood { method = \"com.acme.workshop.Workshop$Machine.start\", key = this.name, limit = 2/h }";

  @Override
  public void application(Launch launch) {
    launch.main(Workshop.class).rules(RULE);
  }

  static void assertLimited(Jvm workshop) {
    assertThat(workshop.askInt("useClass")).isEqualTo(3);
  }
}
