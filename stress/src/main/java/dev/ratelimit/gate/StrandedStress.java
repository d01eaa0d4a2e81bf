package dev.ratelimit.gate;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.ratelimit.rule.Rule;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.J_Result;

/** Every permit that a stack overflow has stranded comes back. */
public final class StrandedStress {
  private static final List<Rule> RULES = Rig.rules("r: key = arg0, concurrency = 1");
  private static final String ALL_BACK = "No permit is held.";

  private StrandedStress() {}

  /** A gate whose clock can have a call overflow its stack once it holds a permit. */
  private static final class Abyss {
    private static final ThreadLocal<Boolean> AT_THE_END = ThreadLocal.withInitial(() -> false);

    final Gate gate = new Gate(Abyss::now, Rig.FAULTS);
    private final AtomicInteger arrivals = new AtomicInteger();

    Abyss() {
      gate.load(RULES);
    }

    Visit holdPermit(String key) {
      Visit visit = gate.begin(Caller.current(), null);
      visit.claim(gate.limiters().get(0), Rig.callOf(key));
      visit.enter(Rig.callOf(key), null);
      return visit;
    }

    void strand(Visit visit) {
      AT_THE_END.set(true);
      try {
        visit.enter(Rig.callOf(""), null);
      } catch (StackOverflowError expected) {
        AT_THE_END.set(false);
      }
    }

    /** Lines the two actors up, as only the last nanoseconds of their work can collide. */
    void meet() {
      arrivals.incrementAndGet();
      while (arrivals.get() < 2) {
        Thread.onSpinWait();
      }
    }

    long heldAfterTidying() {
      gate.tidy();
      return gate.limiters().get(0).tally().inProgress();
    }

    private static long now() {
      if (AT_THE_END.get()) {
        throw new StackOverflowError();
      }
      return Rig.ORIGIN;
    }
  }

  @JCStressTest
  @Outcome(id = "0", expect = ACCEPTABLE, desc = ALL_BACK)
  @State
  public static class StrandAgainstStrand {
    private final Abyss abyss = new Abyss();

    @Actor
    public void first() {
      overflow("a");
    }

    @Actor
    public void second() {
      overflow("b");
    }

    @Arbiter
    public void after(J_Result r) {
      r.r1 = abyss.heldAfterTidying();
    }

    private void overflow(String key) {
      Visit visit = abyss.holdPermit(key);
      abyss.meet();
      abyss.strand(visit);
    }
  }

  @JCStressTest
  @Outcome(id = "0", expect = ACCEPTABLE, desc = ALL_BACK)
  @State
  public static class StrandAgainstRescue {
    private final Abyss abyss = new Abyss();

    public StrandAgainstRescue() {
      abyss.strand(abyss.holdPermit("a"));
    }

    @Actor
    public void overflow() {
      Visit visit = abyss.holdPermit("b");
      abyss.meet();
      abyss.strand(visit);
    }

    @Actor
    public void rescue() {
      abyss.meet();
      Rig.dawdle();
      abyss.gate.tidy();
    }

    @Arbiter
    public void after(J_Result r) {
      r.r1 = abyss.heldAfterTidying();
    }
  }
}
