package dev.ratelimit.gate;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/** One thread at a time holds the lock, and sees all that the last one wrote. */
public final class SpinLockStress {
  private SpinLockStress() {}

  @JCStressTest
  @Outcome(
      id = {"1, 2", "2, 1"},
      expect = ACCEPTABLE,
      desc = "One went after the other.")
  @State
  public static class Excludes {
    private final SpinLock lock = new SpinLock();
    private int count;

    @Actor
    public void unlocking(II_Result r) {
      lock.locked(() -> r.r1 = ++count);
    }

    @Actor
    public void unlockingWithoutACall(II_Result r) {
      lock.lock();
      r.r2 = ++count;
      lock.held = 0;
    }
  }

  @JCStressTest
  @Outcome(
      id = {"true, false", "false, true"},
      expect = ACCEPTABLE,
      desc = "Exactly one got it.")
  @State
  public static class TryLock {
    private final SpinLock lock = new SpinLock();

    @Actor
    public void first(ZZ_Result r) {
      r.r1 = lock.tryLock();
    }

    @Actor
    public void second(ZZ_Result r) {
      r.r2 = lock.tryLock();
    }
  }
}
