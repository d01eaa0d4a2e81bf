package dev.ratelimit.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ratelimit.gate.Refusal.Reason;
import dev.ratelimit.kind.method.MethodCall;
import dev.ratelimit.rule.Call;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The gate with real threads and the real clock. */
@Timeout(120)
class ThreadsTest {
  private final Gate gate = new Gate(Clock.system(), Bench.faults());
  private final ExecutorService threads = Executors.newCachedThreadPool();

  @AfterEach
  void endThreads() {
    threads.shutdownNow();
  }

  private Visit claim(Call call) {
    Visit visit = gate.begin(Caller.current(), null);
    gate.limiters().forEach(limiter -> visit.claim(limiter, call));
    return visit;
  }

  private static Call callOf(Object key) {
    return new MethodCall("a.B.c", null, new Object[] {key});
  }

  private Refusal call(Object key, Runnable body) {
    Visit visit = claim(callOf(key));
    try {
      Refusal refusal = visit.enter(callOf(key), key);
      if (refusal == null) {
        body.run();
      }
      return refusal;
    } finally {
      visit.end();
    }
  }

  private void onEightThreads(int calls, IntConsumer call) throws Exception {
    Callable<Void> work =
        () -> {
          IntStream.range(0, calls).forEach(call);
          return null;
        };
    for (Future<Void> done : threads.invokeAll(Collections.nCopies(8, work))) {
      done.get();
    }
  }

  @Test
  void exactlyTheLimitPassesUnderAPerKeyAndAGlobalRule() throws Exception {
    gate.load(Bench.parse("user: key = arg0, limit = 3000/h", "global: limit = 20000/h"));
    AtomicIntegerArray passed = new AtomicIntegerArray(10);

    onEightThreads(
        20_000,
        i -> {
          int key = i % 2 == 0 ? 0 : 1 + i / 2 % 9;
          call(key, () -> passed.incrementAndGet(key));
        });

    assertThat(IntStream.range(0, 10).map(passed::get).sum()).isEqualTo(20_000);
    assertThat(IntStream.range(0, 10).map(passed::get).max()).hasValue(3000);
  }

  @Test
  void noCallIsRefusedWhileABucketHasAToken() throws Exception {
    gate.load(Bench.parse("r: limit = 1/h, burst = 80000"));
    AtomicInteger passed = new AtomicInteger();

    onEightThreads(10_000, i -> call("k", passed::incrementAndGet));

    assertThat(passed).hasValue(80_000);
    assertThat(call("k", () -> {})).isNotNull();
  }

  @Test
  void concurrencyHoldsAndNoWakeUpIsLostWhileKeysAreEvicted() throws Exception {
    gate.load(
        Bench.parse(
            "user: key = arg0, concurrency = 1, max-wait = forever, max-keys = 2",
            "global: concurrency = 3, max-wait = forever"));
    AtomicIntegerArray inside = new AtomicIntegerArray(6);
    AtomicInteger all = new AtomicInteger();

    onEightThreads(
        3_000,
        i -> {
          Runnable body =
              () -> {
                assertThat(inside.incrementAndGet(i % 6)).isOne();
                assertThat(all.incrementAndGet()).isLessThanOrEqualTo(3);
                all.decrementAndGet();
                inside.decrementAndGet(i % 6);
              };
          assertThat(call(i % 6, body)).isNull();
        });

    assertThat(gate.limiters()).allMatch(limiter -> limiter.tally().admitted() == 24_000);
  }

  @Test
  void aNestedCallPaysOnlyForAnotherKey() {
    gate.load(Bench.parse("r: key = arg0, limit = 1/h, concurrency = 1"));
    call("spent", () -> {});

    Refusal outer =
        call(
            "a",
            () -> {
              assertThat(call("a", () -> {})).isNull();
              assertThat(call("spent", () -> {})).isNotNull();
            });

    assertThat(outer).isNull();
    assertThat(call("a", () -> {})).isNotNull();
  }

  @Test
  void endingACallEndsThoseInsideItThatWereCutShort() {
    gate.load(Bench.parse("r: key = arg0, concurrency = 1"));

    call("outer", () -> claim(callOf("inner")).enter(callOf("inner"), null));

    assertThat(Caller.current().innermost()).isNull();
    assertThat(call("inner", () -> {})).isNull();
  }

  @Test
  void anInterruptEndsTheWaitAndStaysSet() throws Exception {
    gate.load(Bench.parse("r: limit = 1/h, max-wait = forever"));
    call("k", () -> {});
    Future<List<Object>> outcome =
        threads.submit(() -> List.of(call("k", () -> {}).reason(), Thread.interrupted()));
    await().until(() -> gate.limiters().get(0).waiting() == 1);

    threads.shutdownNow();

    assertThat(outcome.get()).containsExactly(Reason.INTERRUPTED, true);
  }

  @Test
  void cancellingEndsOnlyThatCallsWait() throws Exception {
    gate.load(Bench.parse("r: limit = 1/h, max-wait = forever"));
    call("first", () -> {});
    Future<Refusal> cancelled = threads.submit(() -> call("mine", () -> {}));
    Future<Refusal> other = threads.submit(() -> call("other", () -> {}));
    await().until(() -> gate.waiters.size() == 2);

    gate.cancel("mine");

    assertThat(cancelled.get().reason()).isEqualTo(Reason.CANCELLED);
    assertThat(other).isNotDone();
  }

  @Test
  void aDeferredCallGoesWhenAPermitComesBack() throws Exception {
    gate.load(Bench.parse("r: concurrency = 1, max-wait = forever"));
    Deferral first = claim(callOf("k")).defer(callOf("k"));
    Deferral second = claim(callOf("k")).defer(callOf("k"));
    assertThat(List.of(first.isDecided(), second.isDecided())).containsExactly(true, false);
    CompletableFuture<Refusal> decision = new CompletableFuture<>();
    second.whenDecided(decision::complete);

    first.admission().release();

    assertThat(decision.get()).isNull();
    assertThat(second.admission().awaitsEnd()).isTrue();
  }

  @Test
  void aStackOverflowLeavesNoPermitOrLockBehind() throws Exception {
    gate.load(Bench.parse("a: concurrency = 1", "b: key = arg0, concurrency = 1"));
    // A class that first loads at the end of the stack would fail for good.
    call("k", () -> CompletableFuture.runAsync(() -> call("k", () -> {})).join());

    for (int padding = 0; padding < 50; padding++) {
      int frames = padding;
      Thread deep = new Thread(null, () -> overflowAfter(frames), "deep", 256 * 1024);
      deep.start();
      deep.join();

      assertThat(call("k", () -> {})).isNull();
    }
  }

  /** Overflows at a different place each time, and cleans up as a hook does. */
  private void overflowAfter(int frames) {
    if (frames > 0) {
      overflowAfter(frames - 1);
      return;
    }
    try {
      callForEver();
    } catch (StackOverflowError expected) {
      Caller.current().unwindTo(null);
    }
  }

  @SuppressWarnings("InfiniteRecursion")
  private void callForEver() {
    call("k", () -> {});
    callForEver();
  }

  @Test
  void aDeferredCallInheritsNothingFromTheFirstCaller() throws Exception {
    gate.load(Bench.parse("r: concurrency = 1, max-wait = forever"));
    InheritableThreadLocal<String> tenant = new InheritableThreadLocal<>();
    tenant.set("first");
    Deferral first = claim(callOf("k")).defer(callOf("k"));
    CompletableFuture<String> seen = new CompletableFuture<>();
    claim(callOf("k")).defer(callOf("k")).whenDecided(refusal -> seen.complete(tenant.get()));

    first.admission().release();

    assertThat(seen.get()).isNull();
  }

  @Test
  void theShortcutAndTheFullWayShareOneExactLimitAndChargeNestedCallsOnce() throws Exception {
    gate.load(Bench.parse("r: limit = [\"30000/h\", \"50000/day\"], cost = 3"));
    Limiter limiter = gate.limiters().get(0);
    AtomicInteger passed = new AtomicInteger();
    AtomicInteger byShortcut = new AtomicInteger();

    onEightThreads(
        5_000,
        i -> {
          Visit visit = i % 2 == 0 ? gate.passAlone(limiter, null) : null;
          call("k", passed::incrementAndGet);
          if (visit != null) {
            byShortcut.incrementAndGet();
            visit.end();
          }
        });

    assertThat(byShortcut).hasPositiveValue();
    assertThat(passed).hasValue(10_000);
    assertThat(limiter.tally().admitted()).isEqualTo(10_000);
  }

  @Test
  void threadsThatDrawOnTabsPassExactlyTheLimit() throws Exception {
    gate.load(Bench.parse("r: limit = 3000000/day"));
    Limiter limiter = gate.limiters().get(0);
    LongAdder passed = new LongAdder();

    onEightThreads(
        400_000,
        i -> {
          Visit visit = gate.passAlone(limiter, null);
          if (visit == null) {
            call("k", passed::increment);
          } else {
            passed.increment();
            visit.end();
          }
        });

    assertThat(passed.sum()).isEqualTo(3_000_000);
    assertThat(limiter.tally().admitted()).isEqualTo(3_000_000);
  }
}
