package dev.ratelimit.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.rule.Call;
import java.util.Comparator;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.LongSupplier;

/** One rule on a fake clock, whose alarms ring as that advances. */
abstract class TabFixture {
  static final long MICRO = 1_000;
  static final long MILLI = 1_000_000;
  static final long SECOND = 1_000_000_000;
  static final int LIMIT = 40_000;
  static final int CALLS = 400_000;
  private static final Call ANY = new Call() {};

  final PriorityQueue<Map.Entry<Long, Runnable>> alarms =
      new PriorityQueue<>(Comparator.comparing(Map.Entry::getKey));
  LongSupplier lateness = () -> 0;
  long now = Bench.ORIGIN;
  long clockReads;
  long failingRead;
  int onTab;
  private final Gate gate =
      new Gate(
          () -> {
            if (++clockReads == failingRead) {
              throw new StackOverflowError();
            }
            return now;
          },
          Bench.faults(),
          (nanos, work) -> alarms.add(Map.entry(now + nanos + lateness.getAsLong(), work)));

  final long[] admittedAt = new long[CALLS];
  int admitted;

  /** Calls until a few have gone on a tab, which is still open. */
  void openTab() {
    for (int i = 0; i < 10 * Tab.SIZE && onTab < 10; i++) {
      call(true);
    }
    assertThat(onTab).isEqualTo(10);
  }

  void callFor(long nanos) {
    for (long until = now + nanos; now < until; advance(2 * MICRO)) {
      call(true);
    }
  }

  int passing(int calls) {
    int before = admitted;
    for (int i = 0; i < calls; i++) {
      call(true);
    }
    return admitted - before;
  }

  boolean call(boolean tryAlone) {
    boolean went = goes(tryAlone);
    note(went);
    return went;
  }

  void note(boolean went) {
    if (went) {
      admittedAt[admitted++] = now;
    }
  }

  boolean goes(boolean tryAlone) {
    long reads = clockReads;
    Visit visit = tryAlone ? gate.passAlone(limiter(), null) : null;
    boolean went = visit != null;
    if (visit == null) {
      visit = gate.begin(Caller.current(), null);
      visit.claim(limiter(), ANY);
      went = visit.enter(ANY, null) == null;
    }
    visit.end();
    onTab += clockReads == reads ? 1 : 0;
    return went;
  }

  void advance(long nanos) {
    long until = now + nanos;
    while (!alarms.isEmpty() && alarms.element().getKey() <= until) {
      now = Math.max(now, alarms.element().getKey());
      alarms.remove().getValue().run();
    }
    now = until;
  }

  void load(String settings) {
    gate.load(Bench.parse("r: " + settings));
  }

  Limiter limiter() {
    return gate.limiters().get(0);
  }
}
