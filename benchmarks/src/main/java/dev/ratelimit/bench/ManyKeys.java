package dev.ratelimit.bench;

import com.github.benmanes.caffeine.cache.LoadingCache;
import io.github.bucket4j.Bucket;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import org.openjdk.jmh.annotations.Benchmark;

/** An admitted call by one of 100,000 users, at random, so that their state is in no cache. */
public class ManyKeys extends UnderAgent {
  private final String[] users = Users.many();
  private final LoadingCache<String, Bucket> buckets =
      Peers.bucket4jPerKey(Peers.BILLION, Peers.SECOND);
  private final Map<String, Bucket> map = new ConcurrentHashMap<>();

  @Benchmark
  public void agentSlidingWindow() {
    service.keyedSlidingWindow(anyUser());
  }

  @Benchmark
  public void agentTokenBucket() {
    service.keyedTokenBucket(anyUser());
  }

  /** The rule's condition rules out the shortcut that the two above take. */
  @Benchmark
  public void agentWithCondition() {
    service.conditionalWindow(anyUser());
  }

  @Benchmark
  public boolean bucket4jInCaffeine() {
    return buckets.get(anyUser()).tryConsume(1);
  }

  /** This map is unbounded and never forgets a key. */
  @Benchmark
  public boolean bucket4jInAMap() {
    return Peers.bucket4jIn(map, anyUser()).tryConsume(1);
  }

  private String anyUser() {
    return users[ThreadLocalRandom.current().nextInt(users.length)];
  }
}
