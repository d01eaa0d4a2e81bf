package dev.ratelimit.bench;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/** The rate that a leaky bucket delivers to a thread that calls as fast as it may. */
@BenchmarkMode(Mode.Throughput)
@OutputTimeUnit(TimeUnit.SECONDS)
@Warmup(iterations = 1, time = 1)
@Measurement(iterations = 3, time = 3)
public class Paced extends UnderAgent {
  /** After the pause between iterations one call goes at once, which must not count. */
  @Setup(Level.Iteration)
  public void takeTheFirstTurn() {
    service.hundredPerSecond();
    service.tenThousandPerSecond();
  }

  @Benchmark
  public void hundredPerSecond() {
    service.hundredPerSecond();
  }

  @Benchmark
  public void tenThousandPerSecond() {
    service.tenThousandPerSecond();
  }
}
