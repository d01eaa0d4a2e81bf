package dev.ratelimit.log;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.JJ_Result;

/** Threads that meet the same fault at once. */
@JCStressTest
@Outcome(id = "1, 2", expect = ACCEPTABLE, desc = "It was logged once and counted twice.")
@State
public class FaultsStress {
  private final Exception fault = new IllegalStateException();
  private final AtomicInteger lines = new AtomicInteger();
  private final Faults faults = new Faults(line -> lines.incrementAndGet());

  @Actor
  public void first() {
    faults.report("testing", fault);
  }

  @Actor
  public void second() {
    faults.report("testing", fault);
  }

  @Arbiter
  public void after(JJ_Result r) {
    r.r1 = lines.get();
    r.r2 = faults.count();
  }
}
