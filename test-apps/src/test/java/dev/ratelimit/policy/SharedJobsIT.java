package dev.ratelimit.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.redis.Server;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Two box offices that share the examples' rules through Redis. */
@OnJava(17)
class SharedJobsIT extends JobSuite {
  private static final String SHARING =
      """
      include "password-guessing.conf"
      include "api-plans.conf"
      rules { failed-logins.store = redis, plans.store = redis }
      redis { namespace = office, timeout = 30s, url = %s }
      """;

  @Test
  void failuresBlocksAndPlansHoldAcrossBoth(Launch launch) throws Exception {
    Server redis = new Server("redis", getClass());
    try {
      for (String name : List.of("password-guessing.conf", "api-plans.conf", KEYS)) {
        launch.file(name, example(name));
      }
      launch.rules(SHARING.formatted(redis.url()));
      List<Jvm> both = List.of(launch.spawn(), launch.spawn());
      both.forEach(jvm -> jvm.awaitStderr("Redis at", "is connected"));

      use(both.get(0));
      assertThat(results(inParallel(20, () -> statuses(5, i -> send(HOME, RIGHT)))))
          .allSatisfy(statuses -> assertThat(statuses).containsOnly(302));
      assertThat(statuses(3, i -> send(GUESSER, WRONG))).containsOnly(401);
      assertThat(statuses(60, i -> callWith("free-0b6e1c"))).containsOnly(200);

      use(both.get(1));
      assertThat(results(inParallel(20, () -> send(GUESSER, WRONG).status())))
          .filteredOn(status -> status == 401)
          .hasSize(2);
      assertThat(callWith("free-0b6e1c").header("RateLimit")).contains(";r=39;");
      assertThat(statuses(150, i -> callWith("paid-41f9c3"))).containsOnly(200);

      use(both.get(0));
      Eventually.holds(() -> assertThat(send(GUESSER, RIGHT).body()).contains("blocked"));
      assertThat(send(HOME, RIGHT).status()).isEqualTo(302);
    } finally {
      redis.kill();
    }
  }
}
