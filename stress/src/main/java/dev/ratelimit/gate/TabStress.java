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
import org.openjdk.jcstress.infra.results.IZ_Result;
import org.openjdk.jcstress.infra.results.I_Result;
import org.openjdk.jcstress.infra.results.JJ_Result;
import org.openjdk.jcstress.infra.results.J_Result;

/** Calls that go without the lock are each charged and counted once, whatever ends their tab. */
public final class TabStress {
  private static final List<Rule> WINDOW = Rig.rules("r: limit = 1000000/h");
  private static final List<Rule> BUCKET =
      Rig.rules("r: limit = 1000000/h, algorithm = token-bucket");
  private static final int CALLS = 8;
  private static final String EXACT = "Neither the tally nor the meter is off.";

  private TabStress() {}

  /** A rule whose tab is open, and runs out after a few more calls. */
  private static final class Busy {
    final Rig rig;
    final Limiter limiter;
    final int before;

    Busy(List<Rule> rules) {
      this(rules, CALLS - 2);
    }

    Busy(List<Rule> rules, int left) {
      rig = new Rig(rules);
      limiter = rig.limiter();
      before = rig.openTab(left);
    }

    /** Returns how many of the calls went. */
    int calls() {
      int went = 0;
      for (int i = 0; i < CALLS; i++) {
        went += rig.callAlone(limiter) ? 1 : 0;
      }
      return went;
    }

    /** Tells by how much the tally and the meter differ from that many more calls. */
    void compare(int calls, JJ_Result r) {
      r.r1 = limiter.tally().admitted() - before - calls;
      r.r2 = overcharged(calls);
    }

    /** Unlike the tally, this leaves an open tab uncharged. */
    long overcharged(int calls) {
      return rig.used(limiter) - before - calls;
    }
  }

  @JCStressTest
  @Outcome(id = "0, 0", expect = ACCEPTABLE, desc = EXACT)
  @State
  public static class DrawAgainstDraw {
    private final Busy busy = new Busy(BUCKET);

    @Actor
    public void first() {
      busy.calls();
    }

    @Actor
    public void second() {
      busy.calls();
    }

    @Arbiter
    public void after(JJ_Result r) {
      busy.compare(2 * CALLS, r);
    }
  }

  @JCStressTest
  @Outcome(id = "0, 0", expect = ACCEPTABLE, desc = EXACT)
  @State
  public static class DrawAgainstSettle {
    private final Busy busy = new Busy(WINDOW);

    @Actor
    public void draw() {
      Rig.dawdle();
      busy.calls();
    }

    @Actor
    public void callTheFullWay() {
      busy.rig.call("");
    }

    @Arbiter
    public void after(JJ_Result r) {
      busy.compare(CALLS + 1, r);
    }
  }

  @JCStressTest
  @Outcome(id = "0", expect = ACCEPTABLE, desc = "The alarms alone have had every call charged.")
  @State
  public static class DrawAgainstAlarm {
    private final Busy busy = new Busy(WINDOW, 1);

    /** Its second call would open the next tab. */
    @Actor
    public void draw() {
      busy.calls();
    }

    @Actor
    public void ring() {
      busy.rig.moveTo(Duration.ofNanos(Tab.LONGEST_OPEN));
      busy.rig.ringAlarm();
    }

    @Arbiter
    public void after(J_Result r) {
      r.r1 = busy.overcharged(CALLS);
    }
  }

  @JCStressTest
  @Outcome(id = "0", expect = ACCEPTABLE, desc = "No tab was left open without an alarm.")
  @State
  public static class DrawAgainstNextAlarm {
    private final Busy busy = new Busy(WINDOW, 1);

    @Actor
    public void draw() {
      busy.calls();
    }

    /** The clock stands still, so the rule is still busy and this alarm sets another. */
    @Actor
    public void ring() {
      busy.rig.ringAlarm();
    }

    @Arbiter
    public void after(J_Result r) {
      busy.rig.ringAlarm();
      r.r1 = busy.overcharged(CALLS);
    }
  }

  @JCStressTest
  @Outcome(id = "0", expect = ACCEPTABLE, desc = "The new limit was reached, and not passed.")
  @State
  public static class DrawAgainstLowerLimit {
    private static final int BEFORE = new Busy(WINDOW).before;
    private static final int ROOM = CALLS + 2;
    private static final List<Rule> LOWER = Rig.rules("r: limit = " + (BEFORE + ROOM) + "/h");

    private final Busy busy = new Busy(WINDOW);
    private int went;

    @Actor
    public void draw() {
      Rig.dawdle();
      went = busy.calls();
    }

    @Actor
    public void reload() {
      busy.rig.gate.load(LOWER);
    }

    @Arbiter
    public void after(I_Result r) {
      r.r1 = went + busy.calls() + busy.calls() - ROOM;
    }
  }

  @JCStressTest
  @Outcome(id = "0", expect = ACCEPTABLE, desc = "No call went once the reload had returned.")
  @State
  public static class DrawAgainstSpentLimit {
    private static final List<Rule> SPENT = Rig.rules("r: limit = 1/h");

    private final Busy busy = new Busy(WINDOW);

    @Actor
    public void draw() {
      Rig.dawdle();
      busy.calls();
    }

    @Actor
    public void reloadAndCall(I_Result r) {
      busy.rig.gate.load(SPENT);
      r.r1 = busy.calls();
    }
  }

  @JCStressTest
  @Outcome(
      id = "0, [0-8]",
      expect = ACCEPTABLE,
      desc = "All are counted, and only calls that met the reset are still charged.")
  @State
  public static class DrawAgainstReset {
    private final Busy busy = new Busy(WINDOW);

    @Actor
    public void draw() {
      Rig.dawdle();
      busy.calls();
    }

    @Actor
    public void reset() {
      busy.limiter.reset(key -> true);
    }

    @Arbiter
    public void after(JJ_Result r) {
      r.r1 = busy.limiter.tally().admitted() - busy.before - CALLS;
      r.r2 = busy.rig.used(busy.limiter);
    }
  }

  @JCStressTest
  @Outcome(
      id = "8, false",
      expect = ACCEPTABLE,
      desc = "Every call went, and once its alarm has rung the rule takes no more.")
  @State
  public static class DrawAgainstClose {
    private final Busy busy = new Busy(WINDOW);

    @Actor
    public void draw(IZ_Result r) {
      Rig.dawdle();
      r.r1 = busy.calls();
    }

    @Actor
    public void remove() {
      busy.rig.gate.load(List.of());
    }

    @Arbiter
    public void after(IZ_Result r) {
      busy.rig.ringAlarm();
      r.r2 = Shortcuts.pass(busy.limiter, Caller.current());
    }
  }
}
