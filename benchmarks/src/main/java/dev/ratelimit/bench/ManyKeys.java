package dev.ratelimit.bench;

import com.github.benmanes.caffeine.cache.LoadingCache;
import io.github.bucket4j.Bucket;
import java.util.concurrent.ThreadLocalRandom;
import org.openjdk.jmh.annotations.Benchmark;

/** An admitted call by one of 100,000 users, at random, so that their state is in no cache. */
public class ManyKeys extends UnderAgent {
  private final String[] users = Users.many();
  private final LoadingCache<String, Bucket> buckets =
      Peers.bucket4jPerKey(Peers.BILLION, Peers.SECOND);

  @Benchmark
  public void agentSlidingWindow() {
    service.keyedSlidingWindow(anyUser());
  }

  @Benchmark
  public void agentTokenBucket() {
    service.keyedTokenBucket(anyUser());
  }

  @Benchmark
  public boolean bucket4jInCaffeine() {
    return buckets.get(anyUser()).tryConsume(1);
  }

  private String anyUser() {
    return users[ThreadLocalRandom.current().nextInt(users.length)];
  }
}
