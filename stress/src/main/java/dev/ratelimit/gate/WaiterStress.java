package dev.ratelimit.gate;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.ratelimit.rule.Rule;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;
import org.openjdk.jcstress.infra.results.L_Result;
import org.openjdk.jcstress.infra.results.ZZ_Result;
import org.openjdk.jcstress.infra.results.Z_Result;

/** No waiting call sleeps through what would let it go, and no more wait than may. */
public final class WaiterStress {
  private static final Duration PATIENCE = Duration.ofSeconds(5);
  private static final List<Rule> ONE_AT_ONCE = Rig.rules("r: concurrency = 1, max-wait = 5s");
  private static final List<Rule> HOURLY = Rig.rules("r: limit = 1/h, max-wait = forever");
  private static final String WOKEN = "The call went, without sleeping out its time.";

  private WaiterStress() {}

  /** A waiter without a thread, so that an arbiter can tell one that would sleep on. */
  private static final class Sleeper extends Waiter {
    private volatile boolean woken = true;
    private boolean decided;

    Sleeper(Rig rig, String key) {
      super(rig.arrive(key), Rule.FOREVER);
    }

    @Override
    void wake() {
      woken = true;
    }

    /** Takes the two steps that every waiter takes before it first sleeps. */
    Sleeper start() {
      decided = step() == DECIDED;
      fate();
      return this;
    }

    /** Takes a step if it has been woken, and returns how it stands then. */
    String fate() {
      if (woken && !decided) {
        woken = false;
        decided = step() == DECIDED;
      }
      Refusal refusal = refusal();
      return !decided ? "asleep" : refusal == null ? "went" : refusal.reason().name();
    }
  }

  @JCStressTest
  @Outcome(id = "true, true", expect = ACCEPTABLE, desc = WOKEN)
  @State
  public static class ParkAgainstRelease {
    private final Rig rig = new Rig(ONE_AT_ONCE);
    private final Admission held = rig.hold("");

    @Actor
    public void call(ZZ_Result r) {
      long start = System.nanoTime();
      r.r1 = rig.call("");
      r.r2 = System.nanoTime() - start < PATIENCE.toNanos();
    }

    @Actor
    public void release() {
      Rig.dawdle();
      held.release();
    }
  }

  @JCStressTest
  @Outcome(id = "true", expect = ACCEPTABLE, desc = WOKEN)
  @State
  public static class DeferAgainstRelease {
    private static final Rule RULE = Rig.rules("r: concurrency = 1, max-wait = forever").get(0);

    /** One for all runs, since its timer has threads. */
    private static final Rig RIG = new Rig(List.of());

    private final List<Limiter> limiters = List.of(new Limiter(RULE, null, RIG.gate, new Tally()));
    private final Admission held = defer().admission();
    private final CompletableFuture<Boolean> went = new CompletableFuture<>();

    @Actor
    public void call() {
      Deferral deferral = defer();
      if (deferral.isDecided()) {
        went.complete(deferral.decision() == null);
      } else {
        deferral.whenDecided(refusal -> went.complete(refusal == null));
      }
    }

    @Actor
    public void release() {
      Rig.dawdle();
      held.release();
    }

    @Arbiter
    public void after(Z_Result r) {
      r.r1 = went.completeOnTimeout(false, PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
    }

    private Deferral defer() {
      return RIG.begin(limiters, "").defer(Rig.callOf(""));
    }
  }

  @JCStressTest
  @Outcome(id = "went", expect = ACCEPTABLE, desc = WOKEN)
  @State
  public static class WaitAgainstReload {
    private static final List<List<Rule>> ROOMIER =
        List.of(List.of(), Rig.rules("r: limit = 2/h, max-wait = forever"));

    private final Rig rig = new Rig(HOURLY);
    private final List<Rule> next = ROOMIER.get(ThreadLocalRandom.current().nextInt(2));
    private final Sleeper sleeper = new Sleeper(rig, "");

    public WaitAgainstReload() {
      rig.call("");
    }

    @Actor
    public void call() {
      Rig.dawdle();
      sleeper.start();
    }

    @Actor
    public void removeOrRaise() {
      rig.gate.load(next);
    }

    @Arbiter
    public void after(L_Result r) {
      r.r1 = sleeper.fate();
    }
  }

  @JCStressTest
  @Outcome(id = "went", expect = ACCEPTABLE, desc = WOKEN)
  @State
  public static class WaitAgainstReset {
    private final Rig rig = new Rig(HOURLY);
    private final Sleeper sleeper = new Sleeper(rig, "");

    public WaitAgainstReset() {
      rig.call("");
    }

    @Actor
    public void call() {
      sleeper.start();
    }

    @Actor
    public void reset() {
      Rig.dawdle();
      rig.limiter().reset(key -> true);
    }

    @Arbiter
    public void after(L_Result r) {
      r.r1 = sleeper.fate();
    }
  }

  @JCStressTest
  @Outcome(
      id = "CANCELLED, went",
      expect = ACCEPTABLE,
      desc = "The call that gave up passed its turn on.")
  @State
  public static class CancelAgainstRelease {
    private final Rig rig = new Rig(ONE_AT_ONCE);
    private final Admission held = rig.hold("");
    private final Sleeper first = new Sleeper(rig, "").start();
    private final Sleeper second = new Sleeper(rig, "").start();

    @Actor
    public void cancel(LL_Result r) {
      first.stop(Refusal.Reason.CANCELLED);
      first.wake();
      r.r1 = first.fate();
    }

    @Actor
    public void release() {
      Rig.dawdle();
      held.release();
    }

    @Arbiter
    public void after(LL_Result r) {
      r.r2 = second.fate();
    }
  }

  @JCStressTest
  @Outcome(
      id = "went, asleep",
      expect = ACCEPTABLE,
      desc = "The permit went to the call that had waited.")
  @State
  public static class NewcomerAgainstRelease {
    private final Rig rig = new Rig(ONE_AT_ONCE);
    private final Admission held = rig.hold("");
    private final Sleeper first = new Sleeper(rig, "").start();
    private final Sleeper newcomer = new Sleeper(rig, "");

    @Actor
    public void releaseAndGo(LL_Result r) {
      held.release();
      r.r1 = first.fate();
    }

    @Actor
    public void arrive() {
      newcomer.start();
    }

    @Arbiter
    public void after(LL_Result r) {
      r.r2 = newcomer.fate();
    }
  }

  /** The two keys have a lock each, so only the rule's count stands between them. */
  @JCStressTest
  @Outcome(
      id = {"asleep, LINE_FULL", "LINE_FULL, asleep"},
      expect = ACCEPTABLE,
      desc = "Exactly one waits.")
  @State
  public static class MaxWaiting {
    private static final List<Rule> RULES =
        Rig.rules("r: key = arg0, limit = 1/h, max-wait = forever, max-waiting = 1");

    private final Rig rig = new Rig(RULES);
    private final Sleeper ofA = new Sleeper(rig, "a");
    private final Sleeper ofB = new Sleeper(rig, "b");

    public MaxWaiting() {
      rig.call("a");
      rig.call("b");
    }

    @Actor
    public void first(LL_Result r) {
      r.r1 = ofA.start().fate();
    }

    @Actor
    public void second(LL_Result r) {
      r.r2 = ofB.start().fate();
    }
  }
}
