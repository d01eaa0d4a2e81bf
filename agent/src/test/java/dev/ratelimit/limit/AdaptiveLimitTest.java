package dev.ratelimit.limit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.limit.SimulatedService.Jitter;
import dev.ratelimit.limit.SimulatedService.Phase;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class AdaptiveLimitTest {
  private static final double MILLIS = 1e6;

  static List<Arguments> services() {
    List<Arguments> services = new ArrayList<>();
    for (Jitter jitter : Jitter.values()) {
      services.add(Arguments.of(2, 2_000, jitter));
      services.add(Arguments.of(4, 1, jitter));
      services.add(Arguments.of(16, 20, jitter));
      services.add(Arguments.of(50, 300, jitter));
      services.add(Arguments.of(400, 50, jitter));
    }
    return services;
  }

  @ParameterizedTest
  @MethodSource("services")
  void keepsAnOverloadedServiceBusyAndQuickAsItsCapacityHalvesAndRecovers(
      int workers, int millis, Jitter jitter) {
    SimulatedService service = new SimulatedService(jitter);
    // The baseline of an uneven service takes many calls at a low limit, above all the first time.
    double leastBusy = jitter == Jitter.NONE || jitter == Jitter.SOME ? 0.9 : 0.8;
    SoftAssertions softly = new SoftAssertions();
    for (int working : new int[] {workers, workers / 2, workers}) {
      Phase phase = service.run(working, millis * MILLIS, 3.0 * workers);

      softly.assertThat(phase.busy()).as("%d workers: %s", working, phase).isGreaterThan(leastBusy);
      softly.assertThat(phase.slowdown()).as("%d workers: %s", working, phase).isLessThan(3);
    }
    softly.assertAll();
  }

  @Test
  void followsAServiceWhoseEveryCallBecomesSlowerAndThenFaster() {
    SimulatedService service = new SimulatedService(Jitter.SOME);
    for (int millis : new int[] {20, 100, 20, 30, 10}) {
      Phase phase = service.run(32, millis * MILLIS, 96);

      assertThat(phase.busy()).as("%d ms: %s", millis, phase).isGreaterThan(0.9);
      assertThat(phase.slowdown()).as("%d ms: %s", millis, phase).isLessThan(3);
    }
  }

  @Test
  void doesNotCreepUpUnderLastingOverload() {
    SimulatedService service = new SimulatedService(Jitter.SOME);
    for (int i = 0; i < 20; i++) {
      assertThat(service.run(16, MILLIS, 48).slowdown()).isLessThan(2.5);
    }
  }

  @ParameterizedTest
  @EnumSource
  void refusesNextToNothingOnceItKnowsAServiceThatHasRoom(Jitter jitter) {
    SimulatedService service = new SimulatedService(jitter);
    service.run(200, MILLIS, 100);

    assertThat(service.run(200, MILLIS, 100).refused()).isLessThan(0.005);
  }

  @Test
  void aLimitThatIsNeverReachedStaysWhereItIs() {
    SimulatedService service = new SimulatedService(Jitter.SOME);
    int first = service.limit.limit();

    service.run(100, MILLIS, 2);
    service.run(100, 50 * MILLIS, 2);

    assertThat(service.limit.limit()).isEqualTo(first);
  }
}
