package dev.ratelimit.bench.adaptive;

import com.acme.bench.Backend;
import com.netflix.concurrency.limits.Limit;
import com.netflix.concurrency.limits.Limiter;
import com.netflix.concurrency.limits.limiter.SimpleLimiter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Function;

/** One way to call a backend of its own, and how long the answered calls took. */
final class Contender {
  final String name;
  final Backend backend = new Backend();
  private final Function<Backend, CompletableFuture<Void>> call;
  private final List<Long> durations = new ArrayList<>();

  Contender(String name, Function<Backend, CompletableFuture<Void>> call) {
    this.name = name;
    this.call = call;
  }

  static Contender netflix(String name, Limit limit) {
    Limiter<Void> limiter = SimpleLimiter.newBuilder().limit(limit).build();
    return new Contender(
        name,
        backend ->
            limiter
                .acquire(null)
                .map(permit -> backend.call().thenRun(permit::onSuccess))
                .orElseGet(() -> CompletableFuture.failedFuture(new RejectedExecutionException())));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // It fails only for a refusal, which is not timed.
  void offer() {
    long start = System.nanoTime();
    call.apply(backend).thenRun(() -> record(System.nanoTime() - start));
  }

  private synchronized void record(long nanos) {
    durations.add(nanos);
  }

  /** Returns the nanoseconds of each call answered since the last time, in ascending order. */
  synchronized long[] takeDurations() {
    long[] taken = durations.stream().mapToLong(Long::longValue).sorted().toArray();
    durations.clear();
    return taken;
  }
}
