package dev.ratelimit.gate;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.ratelimit.rule.Rule;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.IZ_Result;
import org.openjdk.jcstress.infra.results.I_Result;
import org.openjdk.jcstress.infra.results.JJ_Result;
import org.openjdk.jcstress.infra.results.L_Result;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/** A key has one live cell while cells are made, evicted and swept. */
public final class KeyTableStress {
  /** One call leaves a key lightly used, and three leave it at its limit. */
  private static final List<Rule> ONE_KEY = Rig.rules("r: key = arg0, limit = 3/h, max-keys = 1");

  private static final List<Rule> TWO_KEYS = Rig.rules("r: key = arg0, limit = 3/h, max-keys = 2");
  private static final String THREE_WENT = "The key got its limit, no more and no less.";
  private static final String STILL_REFUSED = "The key stayed at its limit.";

  private KeyTableStress() {}

  @JCStressTest
  @Outcome(id = "3", expect = ACCEPTABLE, desc = THREE_WENT)
  @State
  public static class FindAgainstFind {
    private final Rig rig = new Rig(TWO_KEYS);
    private final AtomicInteger went = new AtomicInteger();

    @Actor
    public void first() {
      went.addAndGet(rig.passing(1, "a"));
    }

    @Actor
    public void second() {
      went.addAndGet(rig.passing(1, "a"));
    }

    @Arbiter
    public void after(I_Result r) {
      r.r1 = went.get() + rig.passing(3, "a");
    }
  }

  @JCStressTest
  @Outcome(
      id = "1, true",
      expect = ACCEPTABLE,
      desc = "The key got its last permit alone, and the newcomer was not refused.")
  @State
  public static class FindAgainstEvict {
    private final Rig rig = new Rig(ONE_KEY);

    public FindAgainstEvict() {
      rig.passing(2, "a");
    }

    @Actor
    public void call(IZ_Result r) {
      Rig.dawdle();
      r.r1 = rig.passing(2, "a");
    }

    @Actor
    public void evict(IZ_Result r) {
      r.r2 = rig.call("b");
    }

    @Arbiter
    public void after(IZ_Result r) {
      r.r1 += rig.passing(1, "a");
    }
  }

  @JCStressTest
  @Outcome(
      id = "3, 0",
      expect = ACCEPTABLE,
      desc = "The second call came first, so the key was spared.")
  @Outcome(
      id = {"4, 1", "5, 2"},
      expect = ACCEPTABLE,
      desc = "Each time that a call was forgotten, that was counted.")
  @State
  public static class FindAgainstForget {
    private final Rig rig = new Rig(ONE_KEY);
    private long went = rig.passing(1, "a");

    @Actor
    public void call() {
      Rig.dawdle();
      went += rig.passing(1, "a");
    }

    /** The newcomer is never charged, so only the first key can be forgotten. */
    @Actor
    public void evict() {
      rig.arrive("b");
    }

    @Arbiter
    public void after(JJ_Result r) {
      r.r1 = went + rig.passing(3, "a");
      r.r2 = rig.limiter().tally().forgotten();
    }
  }

  @JCStressTest
  @Outcome(id = "3", expect = ACCEPTABLE, desc = THREE_WENT)
  @State
  public static class FindAgainstSweep {
    private final Rig rig = new Rig(ONE_KEY);

    /** Leaves the key idle: in the table, or in half of the runs among the spared. */
    public FindAgainstSweep() {
      rig.passing(3, "a");
      rig.passing(ThreadLocalRandom.current().nextInt(2), "b");
      rig.moveTo(Duration.ofHours(2));
    }

    @Actor
    public void call(I_Result r) {
      r.r1 = rig.passing(1, "a");
    }

    @Actor
    public void sweep() {
      Rig.dawdle();
      rig.gate.sweep();
    }

    @Arbiter
    public void after(I_Result r) {
      r.r1 += rig.passing(3, "a");
    }
  }

  @JCStressTest
  @Outcome(id = "false, false", expect = ACCEPTABLE, desc = STILL_REFUSED)
  @State
  public static class FindAgainstResize {
    private final Rig rig = new Rig(TWO_KEYS);

    /** Leaves the key as the next to be evicted, since the hand has passed it. */
    public FindAgainstResize() {
      rig.passing(3, "a");
      rig.call("b");
      rig.call("c");
    }

    @Actor
    public void call(ZZ_Result r) {
      Rig.dawdle();
      r.r1 = rig.call("a");
    }

    @Actor
    public void shrink() {
      rig.gate.load(ONE_KEY);
    }

    @Arbiter
    public void after(ZZ_Result r) {
      r.r2 = rig.call("a");
    }
  }

  @JCStressTest
  @Outcome(
      id = "8, false, [1-5]",
      expect = ACCEPTABLE,
      desc =
          "All newcomers went, the key stayed at its limit, and no thread added more than one key too many.")
  @State
  public static class EvictAgainstEvict {
    private final Rig rig = new Rig(TWO_KEYS);
    private final AtomicInteger went = new AtomicInteger();

    public EvictAgainstEvict() {
      rig.passing(3, "a");
      rig.call("b");
    }

    @Actor
    public void first() {
      flood("c", "d", "e", "f");
    }

    @Actor
    public void second() {
      flood("g", "h", "i", "j");
    }

    @Arbiter
    public void after(L_Result r) {
      long keys = rig.limiter().keys();
      r.r1 = went + ", " + rig.call("a") + ", " + keys;
    }

    private void flood(String... keys) {
      for (String key : keys) {
        went.addAndGet(rig.passing(1, key));
      }
    }
  }
}
