package dev.ratelimit.gate;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A busy rule has one alarm pending, and any other has none. */
class TabAlarmTest extends TabFixture {
  @Test
  void aQuietRuleSetsNoAlarm() {
    load("limit = 1000000/h");
    for (int i = 0; i < 5_000; i++) {
      advance(10 * MICRO);
      call(true);
      assertThat(alarms).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "limit = 10000000/s, 0, 80",
    "limit = 10000000/s, 300, 80",
    "'limit = 10000000/s, slots = 250', 300, 60",
    "'limit = 10000000/s, slots = 20', 300, 80",
    "'limit = [20000000/2s, 4000000/400ms]', 300, 50",
    "'limit = 10000000/s, algorithm = token-bucket', 300, 95"
  })
  void theCallsOfABusyRuleSetOnlyItsFirstAlarm(String settings, int lateMicros, int leastPercent) {
    lateness = () -> lateMicros * MICRO;
    load(settings);
    int setByCalls = 0;
    for (int i = 0; i < CALLS; i++) {
      advance(2 * MICRO);
      int before = alarms.size();
      call(true);
      setByCalls += alarms.size() - before;
    }

    assertThat(setByCalls).isOne();
    assertThat(alarms).hasSize(1);
    assertThat(100L * onTab / CALLS).isGreaterThanOrEqualTo(leastPercent);
  }

  @ParameterizedTest
  @ValueSource(strings = {"slots = 100", "slots = 500", "algorithm = token-bucket"})
  void theAlarmsEndSoonAfterTheCalls(String settings) {
    load("limit = 10000000/s, " + settings);
    openTab();

    advance(2 * Tab.LONGEST_OPEN);

    assertThat(alarms).isEmpty();
  }

  @Test
  void anAlarmThatRingsBetweenSlotsSetsOneForTheNextSlot() {
    lateness = () -> 2 * MILLI;
    load("limit = 10000000/s");
    callFor(5 * MILLI);
    call(false); // This settles the tab, whose charge would open a slot.

    long first = alarms.element().getKey();
    advance(first - now);

    assertThat(alarms).singleElement().matches(next -> next.getKey() > first);
  }

  @Test
  void anAlgorithmWithoutCreditEndsTheAlarms() {
    load("limit = 10000000/s");
    openTab();
    load("limit = 10000000/s, algorithm = fixed-window");
    call(false);

    alarms.remove().getValue().run();

    assertThat(alarms).isEmpty();
  }

  @Test
  void anAlarmThatWasTakenForLostSetsNoOther() {
    load("limit = 10000000/s, algorithm = token-bucket");
    openTab();
    // The process is suspended, and its callers wake before the timer.
    now += 11 * SECOND;
    passing(4 * Tab.SIZE);
    assertThat(alarms).hasSize(2);

    callFor(50 * MILLI);

    assertThat(alarms).hasSize(1);
  }

  @Test
  void callsGoOnWithoutATabWhenNoAlarmCanBeSet() {
    lateness =
        () -> {
          throw new OutOfMemoryError("unable to create native thread");
        };
    load("limit = " + LIMIT + "/h");

    assertThat(passing(LIMIT + 9)).isEqualTo(LIMIT);
    assertThat(onTab).isZero();
  }
}
