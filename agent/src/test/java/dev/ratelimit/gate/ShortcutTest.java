package dev.ratelimit.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.rule.Call;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a call under one plain rule is spared. */
class ShortcutTest {
  private static final Call ANY = new Call() {};

  private long now = Bench.ORIGIN;
  private final Gate gate = new Gate(() -> now, Bench.faults());

  @Test
  void aRefusalIsRepeatedAloneOnlyWhileItStands() {
    load("limit = 1/s");
    assertThat(List.of(call(), call())).containsExactly(true, false);
    Limiter limiter = limiter();

    assertThat(gate.refuseAlone(limiter, limiter.rule())).isTrue();
    assertThat(gate.refuseAlone(limiter, Bench.parse("r: limit = 1/s").get(0))).isFalse();
    now += 1_000_000_000;
    assertThat(gate.refuseAlone(limiter, limiter.rule())).isFalse();
    assertThat(limiter.tally().rejected()).isEqualTo(2);
  }

  @Test
  void aCallInsideAnAdmittedOneIsNotRefusedAlone() throws InterruptedException {
    load("limit = 1/s");
    Limiter limiter = limiter();
    Visit outer = gate.begin(Caller.current(), null);
    outer.claim(limiter, ANY);
    assertThat(outer.enter(ANY, null)).isNull();
    assertThat(call()).isTrue();
    Thread refused = new Thread(this::call);
    refused.start();
    refused.join();

    boolean refusedInside = gate.refuseAlone(limiter, limiter.rule());
    outer.end();

    assertThat(refusedInside).isFalse();
    assertThat(gate.refuseAlone(limiter, limiter.rule())).isTrue();
  }

  @Test
  void aMarkIsFoundOnlyDuringItsOwnCall() {
    load("limit = 9/s");
    call();
    Caller caller = Caller.current();

    Visit marked = gate.passAlone(limiter(), "mark");
    String during = caller.inside(String.class);
    marked.end();
    String between = caller.inside(String.class);
    Visit next = gate.passAlone(limiter(), null);
    String duringNext = caller.inside(String.class);
    next.end();

    assertThat(new String[] {during, between, duringNext}).containsExactly("mark", null, null);
  }

  private boolean call() {
    Visit visit = gate.begin(Caller.current(), null);
    visit.claim(limiter(), ANY);
    boolean went = visit.enter(ANY, null) == null;
    visit.end();
    return went;
  }

  private void load(String settings) {
    gate.load(Bench.parse("r: " + settings));
  }

  private Limiter limiter() {
    return gate.limiters().get(0);
  }
}
