package dev.ratelimit.gate;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.Z_Result;

/** Two first alarms, of which only one may start the thread that was made ahead. */
@JCStressTest
@Outcome(id = "true", expect = ACCEPTABLE, desc = "Both rang.")
@State
public class TimerStress {
  private final Timer timer = new Timer(Rig.FAULTS);
  private final CountDownLatch rung = new CountDownLatch(2);

  @Actor
  public void first() {
    timer.alarm(0, rung::countDown);
  }

  @Actor
  public void second() {
    timer.alarm(0, rung::countDown);
  }

  @Arbiter
  public void after(Z_Result r) {
    try {
      r.r1 = rung.await(5, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    } finally {
      timer.windDown();
    }
  }
}
