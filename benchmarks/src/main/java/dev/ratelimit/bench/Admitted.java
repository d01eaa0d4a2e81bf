package dev.ratelimit.bench;

import static dev.ratelimit.bench.Peers.BILLION;
import static dev.ratelimit.bench.Peers.SECOND;

import com.alibaba.csp.sentinel.SphU;
import com.alibaba.csp.sentinel.slots.block.BlockException;
import io.github.bucket4j.Bucket;
import io.github.resilience4j.ratelimiter.RateLimiter;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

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

  /** This algorithm opens no tab, so it costs what any rule does that is not very busy. */
  @Benchmark
  public void agentByTheClock() {
    service.fixedWindow();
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

  /** Apart, so that Sentinel's threads run beside no other limiter. */
  @State(Scope.Benchmark)
  public static class Resource {
    final String name = Peers.sentinel(BILLION);
  }

  @Benchmark
  public void sentinel(Resource resource) throws BlockException {
    SphU.entry(resource.name).exit();
  }

  /** The floor of a limiter that reads the clock for each call. */
  @Benchmark
  public long clock() {
    return System.nanoTime();
  }
}
