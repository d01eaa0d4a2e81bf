package dev.ratelimit.bench;

import io.github.bucket4j.Bucket;
import io.github.resilience4j.ratelimiter.RateLimiter;
import io.github.resilience4j.ratelimiter.RequestNotPermitted;
import java.time.Duration;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** A call over its limit, which is answered with false unless the benchmark's name says not. */
public class Refused extends UnderAgent {
  private static final Duration DAY = Duration.ofDays(1);

  private final Bucket bucket4j = Peers.bucket4j(1, DAY);
  private final RateLimiter resilience4j = Peers.resilience4j(1, DAY);
  private final com.google.common.util.concurrent.RateLimiter guava = Peers.guava(1, DAY);

  @Setup
  public void spendThePermits() {
    if (!(agentSlidingWindow() && agentTokenBucket() && bucket4j() && resilience4j() && guava())) {
      throw new IllegalStateException("a new limiter refused its first call");
    }
  }

  @TearDown
  public void requireRefusals() {
    if (agentSlidingWindow() || agentTokenBucket() || bucket4j() || resilience4j() || guava()) {
      throw new IllegalStateException("a call over the limit was admitted");
    }
  }

  @Benchmark
  public boolean agentSlidingWindow() {
    return service.spentSlidingWindow();
  }

  @Benchmark
  public boolean agentTokenBucket() {
    return service.spentTokenBucket();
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

  @Benchmark
  public RejectedExecutionException agentThrowing() {
    try {
      service.oncePerDay();
    } catch (RejectedExecutionException refusal) {
      return refusal;
    }
    throw new IllegalStateException("a call over the limit was admitted");
  }

  @Benchmark
  public @Nullable RequestNotPermitted resilience4jThrowing() {
    try {
      RateLimiter.waitForPermission(resilience4j);
      return null;
    } catch (RequestNotPermitted refusal) {
      return refusal;
    }
  }
}
