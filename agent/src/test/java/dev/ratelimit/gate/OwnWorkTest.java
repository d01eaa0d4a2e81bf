package dev.ratelimit.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.kind.method.MethodCall;
import dev.ratelimit.limit.Meter;
import dev.ratelimit.rule.Call;
import dev.ratelimit.rule.Counting;
import dev.ratelimit.rule.Rule;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What runs outside a site hides from the rules, which may name the JDK methods that it calls. */
class OwnWorkTest {
  private static final Call ANY = new MethodCall("a.B.c", null, new Object[] {"a"});

  private final Caller caller = Caller.current();
  private final List<Boolean> hidden = new ArrayList<>();
  private final Gate gate =
      new Gate(
          () -> {
            hidden.add(caller.busy);
            return Bench.ORIGIN;
          },
          Bench.faults());

  @Test
  void admittingByTheShortcut() {
    Limiter limiter = load("limit = 2/h");
    enter(limiter).end();

    assertHidden(() -> gate.passAlone(limiter, null).end());
  }

  @Test
  void askingTheMeterOfAKeyByTheShortcut() {
    Limiter limiter = load("limit = 2/h, key = arg0");
    enter(limiter).end();
    Meter watched =
        (Meter)
            Proxy.newProxyInstance(
                Meter.class.getClassLoader(),
                new Class<?>[] {Meter.class},
                (proxy, method, arguments) -> hidden.add(caller.busy));
    limiter.store.cell("a").setMeters(new Meter[] {watched});

    gate.passKeyAlone(limiter, "a").end();

    assertThat(hidden).last().isEqualTo(true);
    assertThat(caller.busy).isFalse();
  }

  @Test
  void wakingTheNextCallAtTheEndOfOne() {
    Limiter limiter = load("concurrency = 1, max-wait = 1h");
    Visit visit = enter(limiter);
    Admission next = new Admission(gate);
    next.add(limiter, Counting.SHARED, 1);
    next.findCells();
    Waiter waiter =
        new Waiter(next, Rule.FOREVER) {
          @Override
          void wake() {
            hidden.add(caller.busy);
          }
        };
    waiter.step();

    assertHidden(() -> visit.apply(null, null));
  }

  private void assertHidden(Runnable work) {
    hidden.clear();
    work.run();
    assertThat(hidden).containsOnly(true);
    assertThat(caller.busy).isFalse();
  }

  private Visit enter(Limiter limiter) {
    Visit visit = gate.begin(caller, null);
    visit.claim(limiter, ANY);
    visit.enter(ANY, null);
    return visit;
  }

  private Limiter load(String settings) {
    gate.load(Bench.parse("r: " + settings));
    return gate.limiters().get(0);
  }
}
