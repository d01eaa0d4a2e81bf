package dev.ratelimit.redis;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.ratelimit.gate.Rig;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;

/** Every errand goes exactly once and in order, and only one trip is under way at a time. */
public final class ShuttleStress {
  private static final KeyNames NAMES = new KeyNames("n");

  private ShuttleStress() {}

  /** A shuttle whose trips end when the test says. */
  private static final class Route {
    final Queue<String> delivered = new ConcurrentLinkedQueue<>();
    final Queue<Runnable> underWay = new ConcurrentLinkedQueue<>();
    final Shuttle shuttle = new Shuttle(this::trip);

    Errand errand(String name) {
      return new Errand(List.of(), () -> delivered.add(name), NAMES, 0);
    }

    /** Ends every trip, and tells how many there were at once and what was delivered. */
    void finish(LL_Result r) {
      r.r1 = underWay.size();
      while (!underWay.isEmpty()) {
        underWay.remove().run();
      }
      r.r2 = String.join("", delivered);
    }

    private void trip(List<Errand> errands, Runnable comeBack) {
      underWay.add(
          () -> {
            comeBack.run();
            errands.forEach(errand -> errand.whenDone.run());
          });
    }
  }

  @JCStressTest
  @Outcome(
      id = {"1, ab", "1, ba"},
      expect = ACCEPTABLE,
      desc = "Both went, one trip at a time.")
  @State
  public static class TakeAgainstTake {
    private final Route route = new Route();
    private final Errand a = route.errand("a");
    private final Errand b = route.errand("b");

    @Actor
    public void first() {
      route.shuttle.take(a);
    }

    @Actor
    public void second() {
      route.shuttle.take(b);
    }

    @Arbiter
    public void after(LL_Result r) {
      route.finish(r);
    }
  }

  @JCStressTest
  @Outcome(id = "1, abc", expect = ACCEPTABLE, desc = "None was left behind or overtaken.")
  @State
  public static class TakeAgainstComeBack {
    private final Route route = new Route();
    private final Errand b = route.errand("b");
    private final Errand c = route.errand("c");
    private final Runnable comeBack;

    public TakeAgainstComeBack() {
      route.shuttle.take(route.errand("a"));
      comeBack = route.underWay.remove();
    }

    @Actor
    public void take() {
      route.shuttle.take(b);
      route.shuttle.take(c);
    }

    @Actor
    public void comeBack() {
      Rig.dawdle();
      comeBack.run();
    }

    @Arbiter
    public void after(LL_Result r) {
      route.finish(r);
    }
  }
}
