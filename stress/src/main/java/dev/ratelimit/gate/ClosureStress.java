package dev.ratelimit.gate;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.ratelimit.rule.Rule;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.JJJ_Result;
import org.openjdk.jcstress.infra.results.ZI_Result;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/** A refusal is repeated without the lock only for as long as it is true, and each is counted. */
public final class ClosureStress {
  private static final List<Rule> ONE = Rig.rules("r: limit = 1/h");
  private static final List<Rule> THREE = Rig.rules("r: limit = 3/h");

  private ClosureStress() {}

  /** Returns a rule at its limit. In half of the runs, the race includes its first refusal. */
  private static Rig spent() {
    Rig rig = new Rig(ONE);
    rig.passing(ThreadLocalRandom.current().nextInt(1, 3), "");
    return rig;
  }

  @JCStressTest
  @Outcome(
      id = "true, 2",
      expect = ACCEPTABLE,
      desc = "The new room was there at once, and no more than that.")
  @State
  public static class RefuseAgainstReload {
    private final Rig rig = spent();
    private final Limiter limiter = rig.limiter();
    private boolean went;

    @Actor
    public void call() {
      Rig.dawdle();
      went = rig.callAlone(limiter);
    }

    @Actor
    public void raiseAndCall(ZI_Result r) {
      rig.gate.load(THREE);
      r.r1 = rig.callAlone(limiter);
    }

    @Arbiter
    public void after(ZI_Result r) {
      r.r2 = (went ? 1 : 0) + (r.r1 ? 1 : 0) + rig.passing(3, "");
    }
  }

  @JCStressTest
  @Outcome(
      id = {"true, false", "false, true"},
      expect = ACCEPTABLE,
      desc = "The reset made room for exactly one.")
  @State
  public static class RefuseAgainstReset {
    private final Rig rig = spent();
    private final Limiter limiter = rig.limiter();

    @Actor
    public void call(ZZ_Result r) {
      r.r1 = rig.callAlone(limiter);
    }

    @Actor
    public void reset() {
      Rig.dawdle();
      limiter.reset(key -> true);
    }

    @Arbiter
    public void after(ZZ_Result r) {
      r.r2 = rig.callAlone(limiter);
    }
  }

  @JCStressTest
  @Outcome(
      id = {"true, false", "false, true"},
      expect = ACCEPTABLE,
      desc = "The refund made room for exactly one.")
  @State
  public static class RefuseAgainstRefund {
    private static final List<Rule> KEYED = Rig.rules("r: key = arg0, limit = 1/h");

    private final Rig rig = new Rig(KEYED);
    private final Admission first = rig.hold("a");

    @Actor
    public void call(ZZ_Result r) {
      r.r1 = rig.call("a");
    }

    @Actor
    public void refund() {
      Rig.dawdle();
      first.refund();
    }

    @Arbiter
    public void after(ZZ_Result r) {
      r.r2 = rig.call("a");
    }
  }

  @JCStressTest
  @Outcome(
      id = "1, 1, 5",
      expect = ACCEPTABLE,
      desc = "One call went, and the tally has it and the five refusals.")
  @State
  public static class LastPermit {
    private final Rig rig = new Rig(ONE);
    private final Limiter limiter = rig.limiter();
    private final AtomicInteger went = new AtomicInteger();

    @Actor
    public void byTheShortcuts() {
      Rig.dawdle();
      for (int i = 0; i < 3; i++) {
        went.addAndGet(rig.callAlone(limiter) ? 1 : 0);
      }
    }

    @Actor
    public void theFullWay() {
      went.addAndGet(rig.passing(3, ""));
    }

    @Arbiter
    public void after(JJJ_Result r) {
      r.r1 = went.get();
      r.r2 = limiter.tally().admitted();
      r.r3 = limiter.tally().rejected();
    }
  }
}
