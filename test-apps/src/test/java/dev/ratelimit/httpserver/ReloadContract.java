package dev.ratelimit.httpserver;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.shop.Action;
import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Hooks and rules that come and go while requests are in progress. */
interface ReloadContract {
  @SuppressWarnings("FutureReturnValueIgnored") // The held requests are counted at the shop.
  @Test
  default void requestsInProgressLeakNoPermitWhenHooksAndRulesChange(Launch launch) {
    Jvm shop = launch.rules("rules {}").start();
    Visitor beforeHooks = Visitor.of(shop);
    List<CompletableFuture<Reply>> unseen = holdInEveryWay(beforeHooks);

    allow(launch, shop, 3, "first");
    Visitor beforeReload = Visitor.of(shop);
    List<CompletableFuture<Reply>> counted = holdInEveryWay(beforeReload);
    busy(beforeReload).isRefused();

    allow(launch, shop, 4, "second");
    busy(beforeReload).doing(Action.HOLD).getsHeld();
    busy(beforeReload).isRefused();
    beforeHooks.release();
    assertThat(unseen).allMatch(reply -> reply.join().status() == 200);
    busy(beforeReload).isRefused();
    beforeReload.release();
    assertThat(counted).allMatch(reply -> reply.join().status() == 200);

    Visitor afterwards = Visitor.of(shop);
    holdInEveryWay(afterwards);
    busy(afterwards).doing(Action.HOLD).getsHeld();
    busy(afterwards).isRefused();
    afterwards.release();
  }

  /** The second rule shows when the file holds. */
  private static void allow(Launch launch, Jvm shop, int places, String sign) {
    launch.rules(
        """
        rules.busy { http-server.path = /shop/busy, concurrency = %d }
        rules.sign { http-server.path = /shop/%s, limit = 0/s }
        """
            .formatted(places, sign));
    Request probe = Visitor.of(shop).request("GET", "/shop/" + sign);
    Eventually.holds(probe::isRefused);
  }

  private static List<CompletableFuture<Reply>> holdInEveryWay(Visitor visitor) {
    return Stream.of(Action.HOLD, Action.ASYNC_HOLD, Action.ASYNC_DISPATCH_HOLD)
        .map(hold -> busy(visitor).doing(hold).getsHeld())
        .toList();
  }

  private static Request busy(Visitor visitor) {
    return visitor.request("GET", "/shop/busy");
  }
}
