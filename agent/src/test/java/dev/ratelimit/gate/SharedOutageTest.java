package dev.ratelimit.gate;

import static dev.ratelimit.gate.Ending.BAD;
import static dev.ratelimit.gate.Ending.GOOD;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ratelimit.gate.Bench.Attempt;
import dev.ratelimit.gate.Query.Action;
import dev.ratelimit.gate.Refusal.Reason;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a JVM does while the shared store is down, and what it tells the store afterwards. */
class SharedOutageTest extends SharingFixture {
  private static final String PLAIN = "r: limit = 3/h, store = redis";
  private static final String LOGIN = PLAIN + ", count-when.exception = \"*\", block-for = 1d";

  private Attempt callThatBringsUseTo(int used) {
    Attempt call = bench.call();
    answer(answer -> answer.used[0] = used);
    return call;
  }

  private void recover() {
    store.up = true;
    bench.gate.catchUp();
  }

  /** The timer puts back what a failed report held, in its own time. */
  private double untoldAfterRecovery() {
    CompletableFuture<Void> earlierStepsDone = new CompletableFuture<>();
    bench.gate.timer.soon(() -> earlierStepsDone.complete(null));
    earlierStepsDone.join();
    recover();
    return grant().get(0).untold[0];
  }

  @Test
  void aSpentShareRefusesButStartsNoBlock() {
    rules(LOGIN);
    store.instances = 3;
    store.up = false;

    assertThat(BAD.of(1, bench)).isOne();
    assertThat(bench.call().refusal.reason()).isEqualTo(Reason.LIMIT);

    recover();
    assertThat(store.told).isEmpty();
  }

  @Test
  void aSpentLimitStartsABlockOfWhichTheStoreHearsLater() {
    rules(LOGIN);
    store.instances = 3;
    callThatBringsUseTo(3).end(BAD);
    store.up = false;

    assertThat(bench.call().refusal.reason()).isEqualTo(Reason.BLOCKED);

    recover();
    assertThat(store.told).map(query -> query.action).endsWith(Action.BLOCK);
  }

  @ParameterizedTest
  @ValueSource(strings = {"sliding-window", "fixed-window", "token-bucket"})
  void aRefundedCallDoesNotCountInAnOutage(String algorithm) {
    rules(LOGIN + ", algorithm = " + algorithm);
    callThatBringsUseTo(3).end(GOOD);
    store.up = false;

    assertThat(BAD.of(3, bench)).isOne();
  }

  @Test
  void aRefundInAnOutageCountsAtOnceAndReachesTheStoreLater() {
    rules(LOGIN);
    Attempt call = callThatBringsUseTo(3);
    store.up = false;

    call.end(GOOD);
    assertThat(GOOD.of(1, bench)).isOne();

    recover();
    assertThat(store.told)
        .map(query -> query.action + " " + query.amount)
        .containsExactly("REFUND 1");
  }

  @Test
  void onlyAStoreThatHasLostItsDataGetsBackUseAndBlocks() {
    rules(LOGIN);
    bench.call();
    answer(
        refuseFor(ofHours(1))
            .andThen(answer -> answer.used[0] = 3)
            .andThen(answer -> answer.blockedFor = ofHours(2).toNanos()));

    recover();
    assertThat(store.open).isEmpty();
    assertThat(store.told).isEmpty();

    store.epoch++;
    recover();
    assertThat(grant().get(0).known).containsExactly(3);
    assertThat(store.told).map(query -> query.amount).containsExactly(ofHours(2).toNanos());
  }

  @Test
  void aStoreThatHasLostNothingHearsOnlyOfTheCallsThatItMissed() {
    rules(PLAIN);
    callThatBringsUseTo(2);
    store.up = false;
    bench.passing(1);

    recover();

    Query report = grant().get(0);
    assertThat(report.known).containsExactly(0);
    assertThat(report.untold).containsExactly(1);
  }

  @Test
  void whatATakeFailedToTellIsToldAgain() {
    rules(PLAIN);
    store.up = false;
    bench.passing(2);
    store.up = true;
    bench.call();
    bench.advance(ofSeconds(1));

    assertThat(untoldAfterRecovery()).isEqualTo(3);
  }

  @Test
  void noCallOvertakesTheReportOfItsKey() throws InterruptedException {
    rules(PLAIN);
    store.up = false;
    bench.passing(3);
    Thread call = new Thread(bench::call);
    store.onTheWay =
        report -> {
          store.onTheWay = take -> {};
          call.start();
          await().until(() -> call.getState() != Thread.State.RUNNABLE);
        };

    recover();
    call.join();

    assertThat(store.open).map(asked -> asked.queries().get(0).untold[0]).containsExactly(3.0, 0.0);
  }

  @Test
  void noCallOvertakesWhatAnotherCallReports() {
    rules(PLAIN);
    store.up = false;
    bench.passing(3);
    store.up = true;
    Thread second = new Thread(bench::call);
    store.onTheWay =
        first -> {
          store.onTheWay = later -> {};
          second.start();
          await().until(() -> second.getState() != Thread.State.RUNNABLE);
        };

    bench.call();

    await().until(() -> !second.isAlive());
    assertThat(grant().get(0).untold).containsExactly(3);
  }

  @Test
  void aReportThatFailedIsSentAgain() {
    rules(PLAIN);
    store.up = false;
    bench.passing(2);
    recover();

    store.open.remove().whenDone().run();

    assertThat(untoldAfterRecovery()).isEqualTo(2);
  }
}
