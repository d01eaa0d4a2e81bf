package dev.ratelimit.gate;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;

import dev.ratelimit.rule.Rule;
import java.time.Duration;
import java.util.List;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZ_Result;
import org.openjdk.jcstress.infra.results.Z_Result;

/** A spared key finds its cell again, whatever else happens to the spared. */
public final class SparedCellsStress {
  /** Three calls leave a key at its limit, and any other key then evicts it. */
  private static final List<Rule> ONE_KEY = Rig.rules("r: key = arg0, limit = 3/h, max-keys = 1");

  private SparedCellsStress() {}

  @JCStressTest
  @Outcome(id = "false, false", expect = ACCEPTABLE, desc = "The key stayed at its limit.")
  @State
  public static class RecallAgainstRecall {
    private final Rig rig = new Rig(ONE_KEY);

    public RecallAgainstRecall() {
      rig.passing(3, "a");
      rig.call("b");
    }

    @Actor
    public void first(ZZ_Result r) {
      r.r1 = rig.call("a");
    }

    @Actor
    public void second(ZZ_Result r) {
      r.r2 = rig.call("a");
    }
  }

  /** With no room to spare, an eviction takes spared cells out to see what they are now worth. */
  @JCStressTest
  @Outcome(id = "true", expect = ACCEPTABLE, desc = "The key found the cell that holds its permit.")
  @State
  public static class RecallAgainstReview {
    private static final List<Rule> RULES =
        Rig.rules("r: key = arg0, limit = 1/h, concurrency = 1");
    private static final long LATER = Rig.ORIGIN + Duration.ofHours(2).toNanos();

    private final Rig rig = new Rig(RULES);
    private final SparedCells spared = new SparedCells(2, new Tally());
    private final Cell busy = rig.hold("a").claims[0].cell;
    private final Cell unused = rig.arrive("b").claims[0].cell;

    /** Spares a busy cell and one that will be idle, and then lowers {@code max-keys}. */
    public RecallAgainstReview() {
      rig.call("c");
      spared.offer(rig.arrive("c").claims[0].cell, Rig.ORIGIN);
      spared.offer(busy, Rig.ORIGIN);
      spared.capacity = 1;
    }

    @Actor
    public void recall(Z_Result r) {
      Rig.dawdle();
      r.r1 = spared.recall("a") == busy;
    }

    @Actor
    public void evict() {
      spared.offer(unused, LATER);
    }
  }

  @JCStressTest
  @Outcome(id = "true, true", expect = ACCEPTABLE, desc = "The key was reset.")
  @Outcome(
      id = "false, false",
      expect = ACCEPTABLE_INTERESTING,
      desc = "The key was on the move, and the reset said that it found none.")
  @State
  public static class ResetAgainstRecall {
    private final Rig rig = new Rig(ONE_KEY);

    public ResetAgainstRecall() {
      rig.passing(3, "a");
      rig.call("b");
    }

    @Actor
    public void recall() {
      rig.arrive("a");
    }

    @Actor
    public void reset(ZZ_Result r) {
      Rig.dawdle();
      r.r1 = rig.limiter().reset("a"::equals) > 0;
    }

    @Arbiter
    public void after(ZZ_Result r) {
      r.r2 = rig.call("a");
    }
  }
}
