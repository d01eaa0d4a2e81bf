package dev.ratelimit.redis;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;

/** Two shards answer one call at once. */
@JCStressTest
@Outcome(id = "11", expect = ACCEPTABLE, desc = "The call went on once, and saw both answers.")
@State
public class DecisionsStress {
  private final AtomicInteger seen = new AtomicInteger();
  private int one;
  private int other;
  private final Runnable answered = Decisions.atLastOf(2, () -> seen.addAndGet(one + other));

  @Actor
  public void first() {
    one = 1;
    answered.run();
  }

  @Actor
  public void second() {
    other = 10;
    answered.run();
  }

  @Arbiter
  public void after(I_Result r) {
    r.r1 = seen.get();
  }
}
