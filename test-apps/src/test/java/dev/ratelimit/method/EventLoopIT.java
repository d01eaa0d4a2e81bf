package dev.ratelimit.method;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.plain.NettyGreeter;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.harness.Rules;
import dev.ratelimit.harness.Suite;
import org.junit.jupiter.api.Test;

/** A thread that serves many connections never waits. */
@OnJava({8, 25})
class EventLoopIT implements Suite {
  @Override
  public void application(Launch launch) {
    launch.main(NettyGreeter.class).libraries("io.netty:netty-transport:4.2.21.Final");
  }

  @Test
  @Rules("patient { method = com.acme.plain.Greeter.greet, limit = 1/h, max-wait = forever }")
  void aCallThatWouldBlockNettyIsRefused(Jvm jvm) {
    assertThat(jvm.ask("greetOnLoop", "Ada")).isEqualTo("Hello, Ada");
    assertThat(jvm.attempt("greetOnLoop", "Ada")).startsWith(Calling.REFUSED).contains("patient");
  }
}
