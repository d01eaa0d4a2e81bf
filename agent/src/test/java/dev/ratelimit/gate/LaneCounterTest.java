package dev.ratelimit.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.lang.ref.WeakReference;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LaneCounterTest {
  /** More than there are lanes. */
  private static final int THREADS = 24;

  private static final int CALLS = 300_000;

  @Test
  void losesNoCountToRivalsOrHeirsAndKeepsNoThreadAlive() throws InterruptedException {
    LaneCounter counter = new LaneCounter();

    List<WeakReference<Thread>> ended = countTogether(counter);
    await()
        .until(
            () -> {
              System.gc();
              return ended.stream().allMatch(thread -> thread.refersTo(null));
            });
    countTogether(counter);

    assertThat(counter.sum()).isEqualTo(2L * THREADS * CALLS);
  }

  private static List<WeakReference<Thread>> countTogether(LaneCounter counter)
      throws InterruptedException {
    Runnable count =
        () -> {
          for (int i = 0; i < CALLS; i++) {
            counter.increment(Caller.current().ticket());
          }
        };
    List<Thread> threads = Stream.generate(() -> new Thread(count)).limit(THREADS).toList();
    threads.forEach(Thread::start);
    for (Thread thread : threads) {
      thread.join();
    }
    return threads.stream().map(WeakReference::new).toList();
  }
}
