package dev.ratelimit.bench;

import static dev.ratelimit.bench.Peers.BILLION;
import static dev.ratelimit.bench.Peers.SECOND;

import io.github.bucket4j.Bucket;
import io.github.resilience4j.ratelimiter.RateLimiter;
import org.openjdk.jmh.annotations.Benchmark;

/** A call that one unkeyed limit admits. */
public class Admitted extends UnderAgent {
  private final Bucket bucket4j = Peers.bucket4j(BILLION, SECOND);
  private final RateLimiter resilience4j = Peers.resilience4j(BILLION, SECOND);
  private final com.google.common.util.concurrent.RateLimiter guava = Peers.guava(BILLION, SECOND);

  @Benchmark
  public void agentSlidingWindow() {
    service.slidingWindow();
  }

  @Benchmark
  public void agentTokenBucket() {
    service.tokenBucket();
  }

  @Benchmark
  public boolean bucket4j() {
    return bucket4j.tryConsume(1);
  }

  @Benchmark
  public boolean resilience4j() {
    return resilience4j.acquirePermission();
  }

  @Benchmark
  public boolean guava() {
    return guava.tryAcquire();
  }

  /** The floor: each of the others reads a clock. */
  @Benchmark
  public long clock() {
    return System.nanoTime();
  }
}
