package dev.ratelimit.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.kind.method.KeyArgument;
import dev.ratelimit.kind.method.MethodCall;
import dev.ratelimit.rule.Call;
import dev.ratelimit.rule.Rule;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A call whose key is an argument gets the same answer by the shortcut as by the full way. */
class KeyShortcutTest {
  private static final Object[] VALUES = {
    "a", "b", "vip", "free", "banned", "", null, "\0a", "x".repeat(129), 7, 7L, "7", 7.0, List.of()
  };

  private static final List<List<Rule>> VERSIONS =
      Stream.of(
              "limit = 9/s",
              "limit = 4/s, algorithm = sliding-log",
              "limit = 5/s, burst = 8",
              "limit = 6/s, algorithm = fixed-window",
              "limit = 50/s, algorithm = leaky-bucket, max-wait = 0",
              "limit = [4/s, 20/10s]",
              "limit = 9/s, cost = 4",
              "limit = 9/s, cost = arg1",
              "limit = 3/s, when { arg1 = 2 }",
              "limit = 3/s, block-for = 2s",
              "limit = 9/s, concurrency = 1",
              "limit = 0/s",
              "limit = 3/s, max-keys = 3",
              "limit = 3/s, dry-run = true",
              "limit = 5/s, warm-up = 3s",
              "limit = 5/s, count-when { result = x }",
              "limit = 5/s, breaker {}",
              "limit = 6/s, overrides = [{ key = vip, concurrency = 1 }]",
              """
              limit = 6/s, cost = 2, overrides = [
                { key = vip, limit = 30/s }, { key = free, limit = unlimited }, { key = banned, limit = 0/s }
              ]""")
          .map(settings -> Bench.parse("r: key = arg0, " + settings))
          .toList();

  private long now;
  private int byShortcut;

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6})
  void throughNestingAndReloads(long seed) {
    List<Object> fullWay = play(seed, false);

    assertThat(play(seed, true)).isEqualTo(fullWay).contains(true, false);
    assertThat(byShortcut).isGreaterThan(1_000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"arg0.length", "this", "method", "[arg0, arg1]", "\"arg0.id or arg1\""})
  void anyOtherKeyTakesTheFullWay(String key) {
    Rule rule = Bench.parse("r: limit = 1/s, key = " + key).get(0);

    assertThat(KeyArgument.of(rule.counting())).isNull();
  }

  @Test
  void anArgumentThatTheMethodLacksIsNoKey() {
    Rule rule = Bench.parse("r: limit = 1/s, key = arg1").get(0);

    assertThat(KeyArgument.of(rule.counting()).keyIn(new Object[] {"a"})).isNull();
  }

  /** Returns each decision, and then the counts. */
  private List<Object> play(long seed, boolean tryShortcut) {
    Random random = new Random(seed);
    Gate gate = gateUnder(VERSIONS.get(0));
    List<Object> seen = new ArrayList<>();
    Deque<Visit> open = new ArrayDeque<>();
    for (int i = 0; i < 20_000; i++) {
      now += random.nextLong(Duration.ofMillis(30).toNanos());
      if (random.nextInt(300) == 0) {
        gate.load(VERSIONS.get(random.nextInt(VERSIONS.size())));
      } else if (random.nextInt(300) == 0) {
        gate.sweep();
      } else if (random.nextInt(300) == 0) {
        gate.limiters().get(0).reset("a"::equals);
      }
      Visit visit =
          enter(gate, tryShortcut, VALUES[random.nextInt(VALUES.length)], random.nextInt(4));
      seen.add(visit != null);
      if (visit != null) {
        open.push(visit);
      }
      while (!open.isEmpty() && random.nextInt(3) > 0) {
        open.pop().end();
      }
    }
    open.forEach(Visit::end);
    Tally tally = gate.limiters().get(0).tally();
    seen.addAll(List.of(tally.admitted(), tally.rejected(), tally.forgotten()));
    seen.add(tally.mostRefused(VALUES.length));
    return seen;
  }

  /** Does as a hooked method does, and returns null if the call is refused. */
  private Visit enter(Gate gate, boolean tryShortcut, Object... arguments) {
    Limiter limiter = gate.limiters().get(0);
    String key = KeyArgument.of(limiter.rule().counting()).keyIn(arguments);
    Visit visit = tryShortcut && key != null ? gate.passKeyAlone(limiter, key) : null;
    if (visit != null) {
      byShortcut++;
      return visit;
    }
    Call call = new MethodCall("a.B.c", null, arguments);
    visit = gate.begin(Caller.current(), null);
    visit.claim(limiter, call);
    if (visit.enter(call, null) == null) {
      return visit;
    }
    visit.end();
    return null;
  }

  private Gate gateUnder(List<Rule> rules) {
    now = Bench.ORIGIN;
    Gate gate = new Gate(() -> now, Bench.faults());
    gate.load(rules);
    return gate;
  }
}
