package dev.ratelimit.gate;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.ratelimit.rule.Rule;
import java.util.List;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZJ_Result;

/** A call that is over holds no other back, however late its end is told. */
public final class LookoutsStress {
  private static final List<Rule> ONE = Rig.rules("r: key = arg0, concurrency = 1");
  private static final List<Rule> TWO = Rig.rules("r: key = arg0, concurrency = 2");

  private LookoutsStress() {}

  @JCStressTest
  @Outcome(id = "true, 1", expect = ACCEPTABLE, desc = "The permit came back, and only once.")
  @State
  public static class LookAgainstLateEnd {
    private final Rig rig = new Rig(ONE);
    private final Admission over = rig.hold("a");

    public LookAgainstLateEnd() {
      over.post(over::release);
    }

    @Actor
    public void end() {
      Rig.dawdle();
      over.release();
    }

    @Actor
    public void call(ZJ_Result r) {
      r.r1 = rig.tryHold("a") != null;
    }

    @Arbiter
    public void after(ZJ_Result r) {
      r.r2 = rig.limiter().tally().inProgress();
    }
  }

  @JCStressTest
  @Outcome(id = "true, 1", expect = ACCEPTABLE, desc = "The next call found both lookouts.")
  @State
  public static class FirstPosts {
    private final Rig rig = new Rig(TWO);
    private final Admission one = rig.hold("a");
    private final Admission other = rig.hold("a");

    @Actor
    public void first() {
      one.post(one::release);
    }

    @Actor
    public void second() {
      other.post(other::release);
    }

    @Arbiter
    public void after(ZJ_Result r) {
      r.r1 = rig.tryHold("a") != null;
      r.r2 = rig.limiter().tally().inProgress();
    }
  }
}
