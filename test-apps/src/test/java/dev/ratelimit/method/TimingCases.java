package dev.ratelimit.method;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Rules;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Calls that wait, overlap, race or finish later. */
interface TimingCases extends Calling {
  @Test
  @Rules("paced { method = com.acme.office.Desk.paced, limit = 5/s, burst = 1, max-wait = 30s }")
  default void aCallWaitsForItsPermit() {
    long start = System.nanoTime();
    for (int i = 0; i < 3; i++) {
      runs("plain", "paced");
    }
    assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(Duration.ofMillis(399));
  }

  @Test
  @Rules("scarce { method = com.acme.office.Desk.scarce, limit = 1/h, max-wait = forever }")
  default void anInterruptEndsAWaitAndStaysSet() {
    runs("waitForScarce", "first");
    int before = workDone();
    CompletableFuture<String> waiting = office().begin("waitForScarce", "second");
    awaitWaiting("second");
    office().ask("interrupt", "second");
    assertThat(waiting.join()).isEqualTo("refused and interrupted");
    assertThat(workDone()).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource({"finish, null", "fail, threw java.util.concurrent.CompletionException"})
  @Rules("one-desk { method = com.acme.office.Desk.occupy, concurrency = 1 }")
  default void aPermitIsHeldUntilTheCallReturnsOrThrows(String ending, String outcome) {
    CompletableFuture<String> holder = hold("occupy", ending);
    office().ask("finish", "quick");
    assertThat(isRefused("occupy", "quick")).contains("one-desk");
    office().ask(ending, ending);
    assertThat(holder.join()).startsWith(outcome);
    runs("occupy", "quick");
  }

  @Test
  @Rules(
      "line { method = com.acme.office.Desk.queue, concurrency = 1, max-wait = 1min, max-waiting = 1 }")
  default void aCallWaitsForAPlaceUnlessTheQueueIsFull() {
    CompletableFuture<String> holder = hold("queue", "holder");
    int before = workDone();
    office().ask("finish", "waiter");
    CompletableFuture<String> waiter = office().begin("queue", "waiter");
    awaitWaiting("waiter");
    isRefused("queue", "latecomer");
    assertThat(workDone()).isEqualTo(before);

    office().ask("finish", "holder");
    assertThat(List.of(holder.join(), waiter.join())).containsOnly("null");
    assertThat(workDone()).isEqualTo(before + 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"stage", "future"})
  @Rules(
      """
      stage { method = com.acme.office.Desk.stage, limit = 1/h }
      future { method = com.acme.office.Desk.future, limit = 1/h }
      """)
  default void aMethodThatReturnsAStageIsRefusedWithAFailedOne(String method) {
    int before = workDone();
    assertThat(office().ask("later", method, method)).isEqualTo("pending");
    assertThat(office().ask("later", method, method))
        .startsWith("failed with java.util.concurrent.RejectedExecutionException")
        .contains(method);
    assertThat(workDone()).isEqualTo(before + 1);
  }

  @Test
  @Rules(
      """
      tight-per-key { method = com.acme.office.Desk.contended, key = arg0, limit = 1000/h }
      just-enough { method = com.acme.office.Desk.contended, limit = 4000/h }
      """)
  default void eightThreadsGetExactlyTheLimitOfEachKey() {
    assertThat(office().ask("contend", false, 4)).isEqualTo("[1000, 1000, 1000, 1000]");
  }

  @Test
  @Rules(
      """
      per-key { method = com.acme.office.Desk.contendedWidely, key = arg0, limit = 1000/h }
      tight-global { method = com.acme.office.Desk.contendedWidely, limit = 9500/h }
      """)
  default void eightThreadsGetExactlyTheGlobalLimit() {
    int[] perKey = new Gson().fromJson(office().ask("contend", true, 10), int[].class);
    assertThat(Arrays.stream(perKey).sum()).isEqualTo(9500);
    assertThat(Arrays.stream(perKey)).allMatch(calls -> calls <= 1000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"finish", "fail"})
  @Rules("one-errand { method = com.acme.office.Desk.errand, concurrency = 1 }")
  default void aPermitIsHeldUntilTheStageThatWasReturnedEnds(String ending) {
    String job = "errand to " + ending;
    assertThat(office().ask("later", "errand", job)).isEqualTo("pending");
    office().ask("finish", "quick");
    assertThat(office().ask("later", "errand", "quick")).contains("one-errand");
    office().ask(ending, job);
    assertThat(office().ask("later", "errand", "quick")).isEqualTo("finished");
  }

  @ParameterizedTest
  @ValueSource(strings = {"page", "patientPage", "freePage"})
  @Rules(
      """
      one-page { method = com.acme.office.Desk.page, concurrency = 1 }
      one-patient-page { method = com.acme.office.Desk.patientPage, concurrency = 1, max-wait = forever }
      one-bad-page { method = com.acme.office.Desk.freePage, limit = 1/h, count-when.exception = "*" }
      """)
  default void aCallInTheCallbackOfAnotherFindsThatOneEnded(String method) {
    assertThat(office().ask("readOn", method)).isEqualTo("one and two");
  }

  @Test
  @Rules("one-lost { method = com.acme.office.Desk.lost, concurrency = 1 }")
  default void aStageThatIsDroppedUnfinishedGivesItsPermitBack() {
    assertThat(office().ask("later", "lost", "dropped")).isEqualTo("pending");

    Eventually.holds(
        () -> {
          office().ask("collectGarbage");
          assertThat(office().ask("later", "lost", "dropped")).isEqualTo("pending");
        });
  }

  private CompletableFuture<String> hold(String command, String job) {
    int before = workDone();
    CompletableFuture<String> call = office().begin(command, job);
    Eventually.holds(() -> assertThat(workDone()).isEqualTo(before + 1));
    return call;
  }

  private void awaitWaiting(String caller) {
    Eventually.holds(() -> assertThat(office().ask("stateOf", caller)).endsWith("WAITING"));
  }
}
