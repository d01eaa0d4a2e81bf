package dev.ratelimit.method;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.harness.Jvm;
import java.util.Arrays;

/** What each part of {@link MethodIT} builds on. Calls are counted in the methods' bodies. */
interface Calling {
  String REFUSED = "threw java.util.concurrent.RejectedExecutionException";

  Jvm office();

  default void runs(String command, Object... arguments) {
    int before = workDone();
    office().ask(command, arguments);
    assertThat(workDone() - before).as("runs of %s", Arrays.toString(arguments)).isOne();
  }

  /** Gives the exception, as text. */
  default String isRefused(String command, Object... arguments) {
    int before = workDone();
    String outcome = office().attempt(command, arguments);
    assertThat(outcome).as("%s %s", command, Arrays.toString(arguments)).startsWith(REFUSED);
    assertThat(workDone()).isEqualTo(before);
    return outcome;
  }

  default int workDone() {
    return office().askInt("workDone");
  }
}
