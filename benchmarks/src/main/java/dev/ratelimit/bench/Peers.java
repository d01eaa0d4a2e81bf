package dev.ratelimit.bench;

import io.github.bucket4j.Bucket;
import io.github.resilience4j.ratelimiter.RateLimiter;
import io.github.resilience4j.ratelimiter.RateLimiterConfig;
import java.time.Duration;

/** Other limiters, each with its library's defaults, set never to wait. */
final class Peers {
  static final int BILLION = 1_000_000_000;
  static final Duration SECOND = Duration.ofSeconds(1);

  private Peers() {}

  static Bucket bucket4j(int permits, Duration period) {
    return Bucket.builder()
        .addLimit(limit -> limit.capacity(permits).refillGreedy(permits, period))
        .build();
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
}
