package dev.ratelimit.bench;

import com.acme.bench.Service;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Benchmarks in a JVM that runs under the packaged jar. Paths start at the project's root. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 4, time = 1)
@Fork(value = 1, jvmArgsPrepend = UnderAgent.AGENT)
public abstract class UnderAgent {
  static final String AGENT = "-javaagent:agent/target/ratelimit.jar=benchmarks/rules.conf";

  final Service service = new Service();

  /** Spends the day's permit. Without a refusal after it, we would be timing empty methods. */
  @Setup
  public void requireHooks() {
    service.oncePerDay();
    try {
      service.oncePerDay();
    } catch (RejectedExecutionException expected) {
      return;
    }
    throw new IllegalStateException("the agent has not hooked " + Service.class.getName());
  }
}
