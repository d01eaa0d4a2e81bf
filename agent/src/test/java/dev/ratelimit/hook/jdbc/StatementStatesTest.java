package dev.ratelimit.hook.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.lang.ref.WeakReference;
import org.junit.jupiter.api.Test;

class StatementStatesTest {
  private final StatementStates states = new StatementStates(1);
  private final Object statement = new Object();

  @Test
  void anOpenStatementKeepsItsStateWhenItMakesRoomAndAfterTidying() {
    StatementState state = states.of(statement);

    assertThat(states.of(new Object())).isNotSameAs(state);
    assertThat(states.of(statement)).isSameAs(state);
    states.tidy();
    assertThat(states.of(statement)).isSameAs(state);
  }

  @Test
  void aStatementThatIsClosedSoonLeavesNothing() {
    StatementState state = states.of(statement);

    states.closed(statement);
    states.tidy();

    assertThat(states.of(statement)).isNotSameAs(state);
  }

  @Test
  void forgettingReachesTheTableAndTheMap() {
    Object other = new Object();
    StatementState lasting = states.of(other);
    StatementState recent = states.of(statement);

    states.forget();

    assertThat(states.of(statement)).isNotSameAs(recent);
    assertThat(states.of(other)).isNotSameAs(lasting);
  }

  @Test
  void closingAStatementSparesTheOneThatHasItsSlot() {
    StatementState state = states.of(statement);

    states.closed(new Object());

    assertThat(states.of(statement)).isSameAs(state);
  }

  @Test
  void theStateOfAStatementThatWasNeverClosedGoesWithIt() {
    WeakReference<StatementState> state = new WeakReference<>(states.of(new Object()));

    await()
        .until(
            () -> {
              states.tidy();
              System.gc();
              return state.get() == null;
            });
  }
}
