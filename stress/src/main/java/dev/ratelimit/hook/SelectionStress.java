package dev.ratelimit.hook;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;

import dev.ratelimit.gate.Caller;
import dev.ratelimit.gate.Rig;
import dev.ratelimit.gate.Visit;
import dev.ratelimit.rule.Call;
import dev.ratelimit.rule.Rule;
import java.util.List;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZ_Result;
import org.openjdk.jcstress.infra.results.Z_Result;

/** A hook follows a reload at once, whichever of its threads notices it first. */
public final class SelectionStress {
  private static final List<Rule> SHUT = Rig.rules("r: limit = 0/h");
  private static final Call CALL = Rig.callOf("a");

  private SelectionStress() {}

  private static boolean goes(Rig rig, Selection selection) {
    Visit visit = rig.gate.begin(Caller.current(), null);
    selection.claim(visit, CALL);
    boolean went = visit.enter(CALL, null) == null;
    visit.end();
    return went;
  }

  @JCStressTest
  @Outcome(
      id = "false, false",
      expect = ACCEPTABLE,
      desc = "The new rule held once the reload had returned.")
  @State
  public static class CallAgainstNewRule {
    private final Rig rig = new Rig(List.of());
    private final Selection selection = new Selection(rig.gate, rule -> true);

    /** Leaves the selection out of date, so that the other actor renews it. */
    public CallAgainstNewRule() {
      rig.gate.load(List.of());
    }

    @Actor
    public void call() {
      Rig.dawdle();
      goes(rig, selection);
    }

    @Actor
    public void reloadAndCall(ZZ_Result r) {
      rig.gate.load(SHUT);
      r.r1 = goes(rig, selection);
    }

    @Arbiter
    public void after(ZZ_Result r) {
      r.r2 = goes(rig, selection);
    }
  }

  @JCStressTest
  @Outcome(
      id = "false",
      expect = ACCEPTABLE,
      desc = "The old rule or the new one refused the call.")
  @Outcome(
      id = "true",
      expect = ACCEPTABLE_INTERESTING,
      desc = "The call met only the old rule, just after its removal.")
  @State
  public static class CallAgainstReplacedRule {
    private static final List<Rule> RENAMED = Rig.rules("renamed: limit = 0/h");

    private final Rig rig = new Rig(SHUT);
    private final Selection selection = new Selection(rig.gate, rule -> true);

    @Actor
    public void call(Z_Result r) {
      Rig.dawdle();
      r.r1 = goes(rig, selection);
    }

    @Actor
    public void reload() {
      rig.gate.load(RENAMED);
    }
  }
}
