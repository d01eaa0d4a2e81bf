package dev.ratelimit.bench;

import com.github.benmanes.caffeine.cache.LoadingCache;
import io.github.bucket4j.Bucket;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.function.Consumer;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The heap that each of 100,000 keys holds under {@code 100/10s}, without the key's own text. */
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(iterations = 0)
@Measurement(iterations = 1)
@Fork(
    value = 1,
    jvmArgsPrepend = {UnderAgent.AGENT, "-XX:+UseSerialGC", "-XX:MarkSweepAlwaysCompactCount=1"})
public class Footprint extends UnderAgent {
  private static final Duration PERIOD = Duration.ofSeconds(10);
  private static final Duration SLOT = PERIOD.dividedBy(100);

  private final String[] users = Users.many();
  private final LoadingCache<String, Bucket> buckets = Peers.bucket4jPerKey(100, PERIOD);

  /** What JMH reports beside the time. */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class Heap {
    public double bytesPerKey;
  }

  @Benchmark
  public void agentSlidingWindow(Heap heap) throws InterruptedException {
    heap.bytesPerKey = growth(1, service::smallSlidingWindow);
  }

  /** A window remembers each slot that has a call. */
  @Benchmark
  public void agentSlidingWindowOfTenSlots(Heap heap) throws InterruptedException {
    heap.bytesPerKey = growth(10, service::smallSlidingWindow);
  }

  @Benchmark
  public void agentTokenBucket(Heap heap) throws InterruptedException {
    heap.bytesPerKey = growth(1, service::smallTokenBucket);
  }

  @Benchmark
  public void bucket4jInCaffeine(Heap heap) throws InterruptedException {
    heap.bytesPerKey = growth(1, user -> buckets.get(user).tryConsume(1));
  }

  private double growth(int callsPerKey, Consumer<String> call) throws InterruptedException {
    // Loads the classes, which are no part of a key.
    call.accept(users[0]);
    long before = liveBytes();
    for (int round = 0; round < callsPerKey; round++) {
      for (String user : users) {
        call.accept(user);
      }
      Thread.sleep(2 * SLOT.toMillis());
    }
    return (double) (liveBytes() - before) / users.length;
  }

  private static long liveBytes() {
    System.gc();
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getCollectionUsage() != null)
        .mapToLong(pool -> pool.getCollectionUsage().getUsed())
        .sum();
  }
}
