package dev.ratelimit.bench;

import com.alibaba.csp.sentinel.slots.block.flow.FlowRule;
import com.alibaba.csp.sentinel.slots.block.flow.FlowRuleManager;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.github.bucket4j.Bandwidth;
import io.github.bucket4j.Bucket;
import io.github.resilience4j.ratelimiter.RateLimiter;
import io.github.resilience4j.ratelimiter.RateLimiterConfig;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Other limiters, each with its library's defaults, set never to wait. */
final class Peers {
  static final int BILLION = 1_000_000_000;
  static final Duration SECOND = Duration.ofSeconds(1);
  private static final Bandwidth BILLION_A_SECOND = bandwidth(BILLION, SECOND);

  private Peers() {}

  static Bucket bucket4j(int permits, Duration period) {
    return bucket4j(bandwidth(permits, period));
  }

  static Bucket bucket4j(Bandwidth limit) {
    return Bucket.builder().addLimit(limit).build();
  }

  /** Buckets can share one, as the agent's keys share their limit. */
  static Bandwidth bandwidth(int permits, Duration period) {
    return Bandwidth.builder().capacity(permits).refillGreedy(permits, period).build();
  }

  /** Reads first, since {@code computeIfAbsent} locks for many keys that are present. */
  static Bucket bucket4jIn(Map<String, Bucket> map, String key) {
    Bucket known = map.get(key);
    return known != null ? known : map.computeIfAbsent(key, unused -> bucket4j(BILLION_A_SECOND));
  }

  static RateLimiter resilience4j(int permits, Duration period) {
    return RateLimiter.of(
        "benchmark",
        RateLimiterConfig.custom()
            .limitForPeriod(permits)
            .limitRefreshPeriod(period)
            .timeoutDuration(Duration.ZERO)
            .build());
  }

  static com.google.common.util.concurrent.RateLimiter guava(int permits, Duration period) {
    return com.google.common.util.concurrent.RateLimiter.create(
        (double) permits / period.toSeconds());
  }

  /** Like the agent's keys, these are bounded in number and forgotten when idle. */
  static LoadingCache<String, Bucket> bucket4jPerKey(int permits, Duration period) {
    Bandwidth limit = bandwidth(permits, period);
    return Caffeine.newBuilder()
        .maximumSize(Users.MANY)
        .expireAfterAccess(Duration.ofMinutes(1))
        .build(key -> bucket4j(limit));
  }

  /** Returns the name of a resource that Sentinel holds to that rate. */
  static String sentinel(int perSecond) {
    System.setProperty("csp.sentinel.log.dir", "benchmarks/target/sentinel");
    FlowRuleManager.loadRules(List.of(new FlowRule("benchmark").setCount(perSecond)));
    return "benchmark";
  }
}
