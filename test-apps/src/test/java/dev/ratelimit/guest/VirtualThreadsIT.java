package dev.ratelimit.guest;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.workshop.Crowd;
import com.google.gson.JsonObject;
import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.harness.Operator;
import dev.ratelimit.harness.Rules;
import dev.ratelimit.harness.Suite;
import org.junit.jupiter.api.Test;

/** Java 21 is here because later versions no longer pin a thread that holds a monitor. */
@OnJava({21, 25})
class VirtualThreadsIT implements Suite {
  @Override
  public void application(Launch launch) {
    launch
        .main(Crowd.class)
        .options(
            "-Djdk.virtualThreadScheduler.parallelism=1",
            "-Djdk.virtualThreadScheduler.maxPoolSize=1");
  }

  @Test
  @Rules(
      """
      door {
        method = com.acme.workshop.Crowd.enter, key = arg0
        concurrency = 1, limit = 20000/s, max-wait = forever, max-waiting = 20000
      }
      """)
  void tenThousandWaitingThreadsLeaveTheOnlyCarrierFree(Jvm jvm) {
    jvm.ask("gather", 10_001);
    Eventually.holds(() -> assertThat(jvm.ask("count")).isEqualTo("10001 arrived, 1 entered"));

    jvm.ask("open");
    Eventually.holds(() -> assertThat(jvm.ask("count")).endsWith("10001 entered"));
  }

  /** A thread's later calls take the shortcut for keys, which has lanes for only a few threads. */
  @Test
  @Rules(
      """
      knocks {
        method = com.acme.workshop.Crowd.knock, key = arg0
        limit = 20000/h, reject.return = false
      }
      """)
  void theCallsOfTenThousandThreadsAreLimitedAndCountedExactly(Jvm jvm, Launch command) {
    assertThat(jvm.askInt("knockAll", 10_000, 6)).isEqualTo(40_000);

    JsonObject status = new Operator(command).status(jvm, JsonObject.class);
    JsonObject rule = status.getAsJsonArray("rules").get(0).getAsJsonObject();
    assertThat(rule.get("admitted").getAsInt()).isEqualTo(40_000);
    assertThat(rule.get("rejected").getAsInt()).isEqualTo(20_000);
  }
}
