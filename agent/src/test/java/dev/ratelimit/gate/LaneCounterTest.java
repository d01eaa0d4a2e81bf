package dev.ratelimit.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.gate.LaneCounter.Ticket;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LaneCounterTest {
  /** More than there are lanes. */
  private static final int THREADS = 24;

  private static final int CALLS = 300_000;

  private final LaneCounter counter = new LaneCounter();
  private final Ticket own = new Ticket(Thread.currentThread());

  @Test
  void losesNoCountToRivalsOrHeirs() throws InterruptedException {
    countTogether();
    counter.freeLanesOfEndedThreads();
    countTogether();

    assertThat(counter.sum()).isEqualTo(2L * THREADS * CALLS);
  }

  @Test
  void aLiveThreadKeepsItsLaneWithWhateverTicket() {
    counter.laneFor(own);
    counter.freeLanesOfEndedThreads();

    assertThat(counter.laneFor(new Ticket(rival()))).isNull();
    assertThat(counter.laneFor(new Ticket(Thread.currentThread()))).isNotNull();
  }

  @Test
  void anEndedThreadLeavesItsLaneAndItsCount() throws InterruptedException {
    Thread rival = rival();
    rival.start();
    rival.join();
    assertThat(counter.laneFor(own)).isNull();

    counter.freeLanesOfEndedThreads();

    assertThat(counter.laneFor(own)).isNotNull();
    assertThat(counter.sum()).isEqualTo(CALLS);
  }

  /** Until the lane is freed, a rival must not keep the holder, and its class loader, alive. */
  @Test
  void aRivalNeverReachesForTheHolder() {
    counter.laneFor(
        new Ticket(rival()) {
          @Override
          public Thread get() {
            throw new AssertionError("reached for");
          }
        });

    assertThat(counter.laneFor(own)).isNull();
  }

  @Test
  void aCallerCountsForSeveralCountersInTurn() {
    Caller caller = Caller.current();
    caller.counter = null;
    LaneCounter other = new LaneCounter();

    Stream.of(counter, other, counter, other, counter).forEach(each -> each.increment(caller));

    assertThat(List.of(counter.sum(), other.sum())).containsExactly(3L, 2L);
  }

  private Thread rival() {
    return threads().filter(thread -> new Ticket(thread).lane == own.lane).findAny().get();
  }

  private void countTogether() throws InterruptedException {
    List<Thread> threads = threads().limit(THREADS).toList();
    threads.forEach(Thread::start);
    for (Thread thread : threads) {
      thread.join();
    }
  }

  private Stream<Thread> threads() {
    return Stream.generate(() -> new Thread(this::count));
  }

  private void count() {
    for (int i = 0; i < CALLS; i++) {
      counter.increment(Caller.current());
    }
  }
}
