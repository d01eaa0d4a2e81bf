package dev.ratelimit.httpserver;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.shop.Action;
import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Rules;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rules that delay requests. */
interface WaitingContract extends Visiting {
  @Test
  @Rules("paced { http-server.path = /shop/paced, limit = 5/s, burst = 1, max-wait = 30s }")
  default void aRequestWaitsForItsPermit() {
    long start = System.nanoTime();
    get("/shop/paced").passes(3);
    assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(Duration.ofMillis(399));
  }

  @Test
  @Rules("too-long { http-server.path = /shop/too-long, limit = 1/h, max-wait = 10min }")
  default void aRequestThatWouldWaitTooLongIsRefusedAtOnce() {
    get("/shop/too-long").passes(1).isRefused();
  }

  @Test
  @Rules("impatient { http-server.path = /shop/impatient, concurrency = 1, max-wait = 200ms }")
  default void aRequestIsRefusedWhenNoPlaceComesFreeInTime() {
    CompletableFuture<Reply> held = get("/shop/impatient").doing(Action.HOLD).getsHeld();
    long start = System.nanoTime();
    get("/shop/impatient").isRefused();
    assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(Duration.ofMillis(199));
    assertThat(held).isNotDone();
  }

  @ParameterizedTest
  @CsvSource({"/shop/queue/default, 64", "/shop/queue/short, 3", "/shop/queue/keyed, 2"})
  @Rules(
      """
      default-queue { http-server.path = /shop/queue/default, concurrency = 1, max-wait = 1min }
      short-queue {
        http-server.path = /shop/queue/short, concurrency = 1, max-wait = 1min, max-waiting = 3
      }
      keyed-queue {
        http-server.path = /shop/queue/keyed, concurrency = 1, max-wait = 1min, max-waiting = 4
        key = client-ip
      }
      """)
  default void aFloodFillsOnlyTheQueueAndLeavesOtherPathsFree(String path, int places) {
    CompletableFuture<Reply> held = get(path).doing(Action.HOLD).getsHeld();
    List<CompletableFuture<Reply>> flood =
        Stream.generate(() -> get(path).sendLater()).limit(places + 5).toList();
    Eventually.holds(() -> assertThat(flood).filteredOn(CompletableFuture::isDone).hasSize(5));
    get("/shop/free").passes(1);

    visitor().release();
    assertThat(held.join().status()).isEqualTo(200);
    assertThat(flood).filteredOn(reply -> reply.join().status() == 429).hasSize(5);
    assertThat(visitor().arrivals()).isEqualTo(places + 2);
  }
}
