package dev.ratelimit.method;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.plain.NettyGreeter;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.harness.Suite;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A thread that serves many connections never waits. */
@OnJava({8, 25})
class EventLoopIT implements Suite {
  private static final String RULE =
      "rules.patient { method = com.acme.plain.Greeter.greet, limit = %s, max-wait = forever }";

  @Override
  public void application(Launch launch) {
    launch
        .main(NettyGreeter.class)
        .tolerating("Unsafe|maintainers of class io.netty|restricted|native");
  }

  @ParameterizedTest
  @ValueSource(strings = {"4.1.138.Final", "4.2.21.Final"})
  void aCallThatWouldBlockALoopIsRefusedHoweverDeepItsStack(String version, Launch launch) {
    Jvm jvm = start(launch, version, "1/h");
    assertThat(jvm.ask("greetOnLoop", "Ada", 0)).isEqualTo("Hello, Ada");
    for (int depth : new int[] {0, 1500}) {
      assertThat(jvm.attempt("greetOnLoop", "Ada", depth))
          .startsWith(Calling.REFUSED)
          .contains("patient");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"4.1.138.Final", "4.2.21.Final"})
  void anOrdinaryExecutorWaits(String version, Launch launch) {
    assertThat(start(launch, version, "1/s").ask("greetTwiceOnExecutor", "Ada"))
        .isEqualTo("2 greeted");
  }

  private static Jvm start(Launch launch, String version, String limit) {
    return launch
        .libraries("io.netty:netty-transport:" + version)
        .rules(RULE.formatted(limit))
        .start();
  }
}
