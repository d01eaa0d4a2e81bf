package dev.ratelimit.method;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.workshop.Abyss;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.harness.Suite;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An application that survives a stack overflow finds its rules as they were. */
@OnJava({8, 25})
class StackOverflowIT implements Suite {
  @Override
  public void application(Launch launch) {
    launch.main(Abyss.class).options("-XX:TieredStopAtLevel=4").tolerating("StackOverflowError");
    // The JVM says so when it has had to protect a JDK lock, such as Caffeine's, from an overflow.
    launch.tolerating("ReservedStackAccess");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "key = arg0, concurrency = 1",
        "limit = 1000000000/s",
        "key = arg0, limit = 1000000000/s"
      })
  void itLeavesNoPermitAndNoLockBehind(String settings, Launch launch) {
    overflowUnder(settings, launch);
  }

  @Test
  void aPermitComesBackThoughLeavingTakesMoreStackThanEntering(Launch launch) {
    launch.options(
        "-Xbatch",
        "-XX:CompileCommand=quiet",
        "-XX:CompileCommand=exclude,dev.ratelimit.gate.Visit::apply",
        "-XX:CompileCommand=exclude,dev.ratelimit.gate.Visit::end*");

    overflowUnder("key = arg0, concurrency = 1", launch);
  }

  private static void overflowUnder(String settings, Launch launch) {
    String methods = "[com.acme.workshop.Abyss.descend, com.acme.workshop.Abyss.touch]";
    Jvm jvm = launch.rules("rules.deep { method = " + methods + ", " + settings + " }").start();
    jvm.ask("visit");

    jvm.ask("overflow", true, 24);
    jvm.ask("overflow", false, 24);

    assertThat(jvm.attempt("visit")).isEqualTo("null");
  }
}
