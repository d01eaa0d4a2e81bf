package dev.ratelimit.gate;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import java.util.Map;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.JJJ_Result;
import org.openjdk.jcstress.infra.results.LL_Result;
import org.openjdk.jcstress.infra.results.L_Result;

/** No count is lost, though each thread counts under the lock of its own key, or under none. */
public final class TallyStress {
  private TallyStress() {}

  @JCStressTest
  @Outcome(
      id = "2, 2, 2",
      expect = ACCEPTABLE,
      desc = "Both calls are admitted, in progress and delayed.")
  @State
  public static class Counts {
    private final Tally tally = new Tally();

    @Actor
    public void first() {
      count();
    }

    @Actor
    public void second() {
      count();
    }

    @Arbiter
    public void after(JJJ_Result r) {
      r.r1 = tally.admitted();
      r.r2 = tally.inProgress();
      r.r3 = tally.delayed();
    }

    private void count() {
      tally.admit(true, 1);
      tally.hold(1);
      tally.delay(1);
    }
  }

  @JCStressTest
  @Outcome(
      id = "2, 12, 7",
      expect = ACCEPTABLE,
      desc = "The count, the total and the longest have both.")
  @State
  public static class WaitTimes {
    private final Waits waits = new Waits();

    @Actor
    public void shorter() {
      waits.add(5);
    }

    @Actor
    public void longer() {
      waits.add(7);
    }

    @Arbiter
    public void after(JJJ_Result r) {
      r.r1 = waits.count();
      r.r2 = waits.total();
      r.r3 = waits.longest();
    }
  }

  @JCStressTest
  @Outcome(id = "2, a=2, a", expect = ACCEPTABLE, desc = "Both refusals are counted for the key.")
  @State
  public static class FirstRefusals {
    private final Tally tally = new Tally();

    @Actor
    public void first() {
      tally.reject(true, "a");
    }

    @Actor
    public void second() {
      tally.reject(true, "a");
    }

    @Arbiter
    public void after(L_Result r) {
      r.r1 =
          tally.rejected() + ", a=" + tally.mostRefused(1).get("a") + ", " + tally.takeRefusedKey();
    }
  }

  @JCStressTest
  @Outcome(
      id = {"a, null", "null, a"},
      expect = ACCEPTABLE,
      desc = "One summary or the next names the key.")
  @State
  public static class RefusalAgainstSummary {
    private final Tally tally = new Tally();

    @Actor
    public void refuse() {
      tally.reject(true, "a");
    }

    @Actor
    public void summarize(LL_Result r) {
      r.r1 = tally.takeRefusedKey();
    }

    @Arbiter
    public void after(LL_Result r) {
      r.r2 = tally.takeRefusedKey();
    }
  }

  @JCStressTest
  @Outcome(
      id = "4, true",
      expect = ACCEPTABLE,
      desc = "The most refused key kept its count, and room was made.")
  @State
  public static class RefusalAgainstPruning {
    private static final int FULL = 512;

    private final RefusedKeys keys = new RefusedKeys();

    public RefusalAgainstPruning() {
      keys.add("a");
      keys.add("a");
      for (int i = 1; i < FULL; i++) {
        keys.add(Integer.toString(i));
      }
    }

    @Actor
    public void first() {
      keys.add("b");
      keys.add("a");
    }

    @Actor
    public void second() {
      keys.add("a");
      keys.add("c");
    }

    @Arbiter
    public void after(LL_Result r) {
      Map<String, Long> all = keys.top(2 * FULL);
      r.r1 = all.get("a");
      r.r2 = all.size() < FULL;
    }
  }
}
