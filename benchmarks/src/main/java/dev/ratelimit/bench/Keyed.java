package dev.ratelimit.bench;

import io.github.bucket4j.Bucket;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** An admitted call by one of 1,024 users, each with a limit of their own. */
public class Keyed extends UnderAgent {
  /** Unlike the agent's keys, these are never forgotten, which spares the map some work. */
  private final Map<String, Bucket> buckets = new ConcurrentHashMap<>();

  /** Names the users in turn. */
  @State(Scope.Thread)
  public static class Turns {
    private static final int COUNT = 1024;

    private final String[] names = Users.named(COUNT);
    private int turn;

    String next() {
      return names[turn++ & (COUNT - 1)];
    }
  }

  @Benchmark
  public void agentSlidingWindow(Turns users) {
    service.keyedSlidingWindow(users.next());
  }

  @Benchmark
  public void agentTokenBucket(Turns users) {
    service.keyedTokenBucket(users.next());
  }

  /** The rule's condition rules out the shortcut that the two above take. */
  @Benchmark
  public void agentWithCondition(Turns users) {
    service.conditionalWindow(users.next());
  }

  @Benchmark
  public boolean bucket4jInAMap(Turns users) {
    return Peers.bucket4jIn(buckets, users.next()).tryConsume(1);
  }
}
