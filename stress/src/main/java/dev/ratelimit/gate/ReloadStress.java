package dev.ratelimit.gate;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.ratelimit.rule.Rule;
import java.time.Duration;
import java.util.List;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;
import org.openjdk.jcstress.infra.results.J_Result;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/** A reload in the middle of a call refills nothing, and loses no permit and no count. */
public final class ReloadStress {
  private ReloadStress() {}

  @JCStressTest
  @Outcome(id = "3", expect = ACCEPTABLE, desc = "The key got the new limit, no more and no less.")
  @State
  public static class NewKeyAgainstReload {
    private static final List<Rule> BEFORE = Rig.rules("r: key = arg0, limit = 9/h");
    private static final List<Rule> AFTER =
        Rig.rules("r: key = arg0, limit = 3/h, algorithm = token-bucket");

    private final Rig rig = new Rig(BEFORE);

    @Actor
    public void call(I_Result r) {
      Rig.dawdle();
      r.r1 = rig.passing(2, "a");
    }

    @Actor
    public void reload() {
      rig.gate.load(AFTER);
    }

    @Arbiter
    public void after(I_Result r) {
      r.r1 += rig.passing(3, "a");
    }
  }

  /** The call that first locks a cell after a reload may have read the clock long before. */
  @JCStressTest
  @Outcome(id = "0", expect = ACCEPTABLE, desc = "No permit came back before its hour was over.")
  @State
  public static class StalledCallAgainstReload {
    private static final List<Rule> BEFORE = Rig.rules("r: limit = 9/h");
    private static final List<Rule> AFTER = Rig.rules("r: limit = 1/h");

    private final Rig rig = new Rig(BEFORE);
    private final Admission stalled = rig.arrive("");

    public StalledCallAgainstReload() {
      rig.moveTo(Duration.ofMinutes(30));
      rig.passing(2, "");
    }

    @Actor
    public void resume() {
      Rig.dawdle();
      stalled.passIfFree(Rig.ORIGIN);
    }

    @Actor
    public void reload() {
      rig.gate.load(AFTER);
    }

    @Arbiter
    public void after(I_Result r) {
      rig.moveTo(Duration.ofMinutes(89));
      r.r1 = rig.passing(1, "");
    }
  }

  @JCStressTest
  @Outcome(
      id = "true, false",
      expect = ACCEPTABLE,
      desc = "One permit came back, and the other is still held.")
  @State
  public static class ReleaseAgainstReload {
    private static final List<Rule> BEFORE = Rig.rules("r: key = arg0, concurrency = 3");
    private static final List<Rule> AFTER =
        Rig.rules("r: key = arg0, concurrency = 2, limit = 9/h");

    private final Rig rig = new Rig(BEFORE);
    private final Admission held = rig.hold("a");

    @Actor
    public void holdAndRelease() {
      Rig.dawdle();
      rig.hold("a");
      held.release();
    }

    @Actor
    public void reload() {
      rig.gate.load(AFTER);
    }

    @Arbiter
    public void after(ZZ_Result r) {
      r.r1 = rig.tryHold("a") != null;
      r.r2 = rig.tryHold("a") != null;
    }
  }

  /** A rule that changes its kind has two limiters for a while, with one total and two locks. */
  @JCStressTest
  @Outcome(id = "8", expect = ACCEPTABLE, desc = "The total has the calls of both.")
  @State
  public static class TallyOfTwoVersions {
    private static final Rule RULE = Rig.rules("r: limit = 9/h").get(0);

    private final Rig rig = new Rig(List.of(RULE));
    private final Limiter old = rig.limiter();
    private final Limiter next = new Limiter(RULE, null, rig.gate, new Tally(old.tally()));

    @Actor
    public void throughOldHook() {
      calls(old);
    }

    @Actor
    public void throughNewHook() {
      calls(next);
    }

    @Arbiter
    public void after(J_Result r) {
      r.r1 = next.tally().admitted();
    }

    private void calls(Limiter limiter) {
      for (int i = 0; i < 4; i++) {
        rig.callAlone(limiter);
      }
    }
  }
}
