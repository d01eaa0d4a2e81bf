package dev.ratelimit.httpserver;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.shop.Action;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.harness.Suite;
import org.junit.jupiter.api.Test;

/** A request that a filter answers before anyone has logged in never meets a rule on user. */
@OnJava(17)
class UnseenUserIT implements Suite {
  private static final String WARNING = "rules that use \"user\" have not seen it";

  @Override
  public void application(Launch launch) {
    Tomcats.version9(launch);
  }

  @Test
  void theLogSaysSoOnceAndNamesTheRemedy(Launch launch) {
    Jvm shop = launch.rules("rules.all { http-server {}, key = user, limit = 1/h }").start();
    Request anonymous = Visitor.of(shop).request("GET", "/shop/a").doing(Action.ANSWER_IN_FILTER);

    assertThat(anonymous.statuses(3)).containsExactly(200, 200, 200);
    shop.awaitStderr(WARNING, "add a rule on client-ip");
    assertThat(shop.awaitExit()).isZero();
    assertThat(shop.stderr()).filteredOn(line -> line.contains(WARNING)).hasSize(1);
  }
}
