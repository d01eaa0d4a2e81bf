package dev.ratelimit.bench.redis;

import com.acme.bench.Shared;
import io.github.bucket4j.BucketConfiguration;
import io.github.bucket4j.distributed.ExpirationAfterWriteStrategy;
import io.github.bucket4j.distributed.proxy.ProxyManager;
import io.github.bucket4j.distributed.serialization.Mapper;
import io.github.bucket4j.redis.jedis.Bucket4jJedis;
import java.time.Duration;
import java.util.function.Predicate;
import redis.clients.jedis.JedisPool;
import redis.clients.jedis.JedisPoolConfig;

/** A way to decide on a key. Bucket4j's limits are those that redis.conf gives the agent. */
enum Contender {
  COLD_BUCKET("agent, token bucket"),
  COLD_WINDOW("agent, sliding window"),
  COLD_BUCKET4J("Bucket4j"),
  HOT_BUCKET("agent, token bucket"),
  HOT_WINDOW("agent, sliding window"),
  HOT_BUCKET4J("Bucket4j"),
  SPENT("agent"),
  SPENT_BUCKET4J("Bucket4j");

  final String label;

  Contender(String label) {
    this.label = label;
  }

  Predicate<String> decider(int port, int threads) {
    return switch (this) {
      case COLD_BUCKET -> Shared::coldBucket;
      case COLD_WINDOW -> Shared::coldWindow;
      case HOT_BUCKET -> Shared::hotBucket;
      case HOT_WINDOW -> Shared::hotWindow;
      case SPENT -> Shared::spent;
      case COLD_BUCKET4J -> bucket4j(port, threads, 100, 100, Duration.ofMinutes(1));
      case HOT_BUCKET4J -> bucket4j(port, threads, 20_000, 1_000_000, Duration.ofSeconds(1));
      case SPENT_BUCKET4J -> bucket4j(port, threads, 1, 1, Duration.ofDays(1));
    };
  }

  /** Bucket4j as it comes, with a connection for each thread and keys that expire. */
  private static Predicate<String> bucket4j(
      int port, int threads, long burst, long permits, Duration period) {
    JedisPoolConfig pool = new JedisPoolConfig();
    pool.setMaxTotal(threads);
    pool.setMaxIdle(threads);
    ProxyManager<String> buckets =
        Bucket4jJedis.casBasedBuilder(new JedisPool(pool, "127.0.0.1", port))
            .expirationAfterWrite(
                ExpirationAfterWriteStrategy.basedOnTimeForRefillingBucketUpToMax(
                    Duration.ofSeconds(1)))
            .keyMapper(Mapper.STRING)
            .build();
    BucketConfiguration limits =
        BucketConfiguration.builder()
            .addLimit(limit -> limit.capacity(burst).refillGreedy(permits, period))
            .build();
    return key -> buckets.getProxy(key, () -> limits).tryConsume(1);
  }
}
