package dev.ratelimit.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.kind.method.MethodCall;
import dev.ratelimit.rule.Call;
import dev.ratelimit.rule.Rule;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What may happen around the shortcut for a key that has room for one more call. */
class KeyShortcutGuardsTest {
  private static final String RULE = "r: key = arg0, limit = 2/h";
  private static final Call CALL = new MethodCall("a.B.c", null, new Object[] {"a"});

  private final Caller caller = Caller.current();
  private long now = Bench.ORIGIN;

  /** The shortcut reads the clock between finding the cell and locking it. */
  private Runnable atClock = () -> {};

  private final Gate gate = new Gate(this::readClock, Bench.faults());
  private Limiter limiter;

  @BeforeEach
  void callOnce() {
    gate.load(Bench.parse(RULE));
    limiter = gate.limiters().get(0);
    assertThat(goesTheFullWay()).isTrue();
  }

  @AfterEach
  void close() {
    caller.counter = null;
    gate.close(Duration.ZERO);
  }

  @Test
  void itTakesTheLastPermitAndNoMore() {
    assertThat(List.of(goesByShortcut(), goesByShortcut())).containsExactly(true, false);
  }

  @Test
  void aCellThatIsForgottenMeanwhileIsNotCharged() {
    now += Duration.ofHours(2).toNanos();
    atClock = () -> limiter.sweep(now);

    assertThat(goesByShortcut()).isFalse();
  }

  @Test
  void aCellThatAReloadHasYetToReachIsNotCharged() {
    Rule lower = Bench.parse("r: key = arg0, limit = 1/h").get(0);
    limiter.terms = Terms.of(lower, null);

    assertThat(goesByShortcut()).isFalse();
  }

  @Test
  void aRemovedRuleChargesNothing() {
    limiter.closed = true;

    assertThat(goesByShortcut()).isFalse();
  }

  @Test
  void aSharedRuleIsLeftToItsStore() {
    gate.load(Bench.parse(RULE + ", store = redis"));

    assertThat(goesByShortcut()).isFalse();
  }

  @Test
  void itOvertakesNoCallThatWaits() {
    gate.load(Bench.parse(RULE + ", max-wait = forever"));
    goesTheFullWay();
    assertThat(claim().defer(CALL).isDecided()).isFalse();
    now += Duration.ofHours(2).toNanos();

    assertThat(goesByShortcut()).isFalse();
  }

  @Test
  void aChargedCallGoesThoughCountingItOverflowsTheStack() {
    caller.counter = null;
    goesByShortcut();
    now += Duration.ofHours(2).toNanos();
    caller.lane =
        new LaneCounter.Lane() {
          @Override
          void increment() {
            throw new StackOverflowError();
          }
        };

    assertThat(List.of(goesByShortcut(), goesTheFullWay(), goesTheFullWay()))
        .containsExactly(true, true, false);
  }

  private boolean goesByShortcut() {
    Visit visit = gate.passKeyAlone(limiter, "a");
    if (visit != null) {
      visit.end();
    }
    return visit != null;
  }

  private boolean goesTheFullWay() {
    Visit visit = claim();
    boolean went = visit.enter(CALL, null) == null;
    visit.end();
    return went;
  }

  private Visit claim() {
    Visit visit = gate.begin(caller, null);
    visit.claim(limiter, CALL);
    return visit;
  }

  private long readClock() {
    atClock.run();
    return now;
  }
}
