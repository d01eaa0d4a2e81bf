package dev.ratelimit.gate;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.ratelimit.rule.Rule;
import java.util.List;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.J_Result;
import org.openjdk.jcstress.infra.results.ZZJ_Result;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/** A call is charged to all its rules or to none, and gives a held permit back once. */
public final class AdmissionStress {
  private static final List<Rule> ONE_AT_ONCE = Rig.rules("r: concurrency = 1");

  private AdmissionStress() {}

  @JCStressTest
  @Outcome(
      id = {"true, false, 1", "false, true, 1"},
      expect = ACCEPTABLE,
      desc = "One went, and the other was not charged to the rule that had room.")
  @State
  public static class AllOrNothing {
    private static final List<Rule> RULES =
        Rig.rules("wide: limit = 2/h", "narrow: key = arg0, limit = 1/h");

    private final Rig rig = new Rig(RULES);
    private final List<Limiter> reversed = List.of(rig.gate.limiters().get(1), rig.limiter());

    @Actor
    public void first(ZZJ_Result r) {
      r.r1 = rig.call("a");
    }

    @Actor
    public void inTheOtherOrder(ZZJ_Result r) {
      r.r2 = rig.call(reversed, "a");
    }

    @Arbiter
    public void after(ZZJ_Result r) {
      r.r3 = rig.used(rig.limiter());
    }
  }

  @JCStressTest
  @Outcome(
      id = "false, true",
      expect = ACCEPTABLE,
      desc = "A refused call took the other's room not even for a moment.")
  @State
  public static class RefusedCallTakesNoRoom {
    private static final List<Rule> RULES =
        Rig.rules("wide: limit = 2/h", "narrow: key = arg0, concurrency = 1");

    private final Rig rig = new Rig(RULES);

    public RefusedCallTakesNoRoom() {
      rig.hold("a");
    }

    @Actor
    public void refused(ZZ_Result r) {
      r.r1 = rig.call("a");
    }

    @Actor
    public void innocent(ZZ_Result r) {
      Rig.dawdle();
      r.r2 = rig.call("b");
    }
  }

  @JCStressTest
  @Outcome(
      id = {"true, false, 1", "false, true, 1"},
      expect = ACCEPTABLE,
      desc = "Exactly one holds the permit.")
  @State
  public static class OnePermit {
    private final Rig rig = new Rig(ONE_AT_ONCE);

    @Actor
    public void first(ZZJ_Result r) {
      r.r1 = rig.tryHold("") != null;
    }

    @Actor
    public void second(ZZJ_Result r) {
      r.r2 = rig.tryHold("") != null;
    }

    @Arbiter
    public void after(ZZJ_Result r) {
      r.r3 = rig.limiter().tally().inProgress();
    }
  }

  @JCStressTest
  @Outcome(id = "true, false, 1", expect = ACCEPTABLE, desc = "The permit came back once.")
  @State
  public static class ReleaseAgainstRelease {
    private final Rig rig = new Rig(ONE_AT_ONCE);
    private final Admission held = rig.hold("");

    @Actor
    public void release() {
      held.release();
    }

    @Actor
    public void releaseToo() {
      held.release();
    }

    @Arbiter
    public void after(ZZJ_Result r) {
      r.r1 = rig.tryHold("") != null;
      r.r2 = rig.tryHold("") != null;
      r.r3 = rig.limiter().tally().inProgress();
    }
  }

  @JCStressTest
  @Outcome(
      id = "1",
      expect = ACCEPTABLE,
      desc = "Of two calls, the one that does not count was refunded once.")
  @State
  public static class ReportAgainstReport {
    private static final List<Rule> RULES =
        Rig.rules("r: limit = 5/h, count-when.exception = \"java.io.IOException\"");
    private static final dev.ratelimit.rule.Outcome SUCCESS = new dev.ratelimit.rule.Outcome() {};

    private final Rig rig = new Rig(RULES);
    private final Admission held = rig.hold("");

    public ReportAgainstReport() {
      rig.hold("");
    }

    @Actor
    public void report() {
      held.report(SUCCESS);
    }

    @Actor
    public void reportToo() {
      held.report(SUCCESS);
    }

    @Arbiter
    public void after(J_Result r) {
      r.r1 = rig.used(rig.limiter());
    }
  }
}
