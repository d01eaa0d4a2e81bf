package dev.ratelimit.startup;

import com.acme.plain.Greeter;
import dev.ratelimit.harness.Build;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.Suite;

/** Tests that each start the greeter in their own way, and tell by its limit which rules hold. */
abstract class GreeterSuite implements Suite {
  static final String AGENT = "-javaagent:" + Build.AGENT_JAR;

  @Override
  public void application(Launch launch) {
    launch.main(Greeter.class);
  }

  static String allowing(int greetings) {
    return "rules.greetings { method = com.acme.plain.Greeter.greet, key = arg0, limit = %d/h }\n"
        .formatted(greetings);
  }

  static int greetingsOutOfTen(Jvm greeter) {
    return greeter.askInt("greetOften", "Ada", 10);
  }
}
