package dev.ratelimit.hook.jdbc;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/** An open statement never loses its state, whoever else wants its slot. */
public final class StatementStatesStress {
  private StatementStatesStress() {}

  @JCStressTest
  @Outcome(id = "true, true", expect = ACCEPTABLE, desc = "Each found its own state again.")
  @State
  public static class TwoStatementsInOneSlot {
    private final StatementStates states = new StatementStates(1);
    private final Object one = new Object();
    private final Object other = new Object();

    @Actor
    public void first(ZZ_Result r) {
      StatementState state = states.of(one);
      r.r1 = states.of(one).equals(state);
    }

    @Actor
    public void second(ZZ_Result r) {
      StatementState state = states.of(other);
      r.r2 = states.of(other).equals(state);
    }
  }

  /** A cache of statements hands a closed one out again. */
  @JCStressTest
  @Outcome(id = "true, true", expect = ACCEPTABLE, desc = "The old state did not hide the new.")
  @State
  public static class ReuseAgainstTidying {
    private final StatementStates states = new StatementStates(1);
    private final Object statement = new Object();
    private final StatementState closed = states.of(statement);
    private StatementState state = closed;

    @Actor
    public void reuse() {
      states.closed(statement);
      state = states.of(statement);
    }

    @Actor
    public void tidy() {
      states.tidy();
    }

    @Arbiter
    public void after(ZZ_Result r) {
      r.r1 = states.of(statement).equals(state) && !state.equals(closed);
      states.tidy();
      r.r2 = states.of(statement).equals(state);
    }
  }
}
