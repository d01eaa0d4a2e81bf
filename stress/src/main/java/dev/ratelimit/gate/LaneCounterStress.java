package dev.ratelimit.gate;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.ratelimit.gate.LaneCounter.Ticket;
import java.util.stream.Stream;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.J_Result;

/** Two threads race for a lane, while it is freed of a holder that is gone. */
@JCStressTest
@Outcome(id = "5", expect = ACCEPTABLE, desc = "One has the lane, and no count is lost.")
@State
public class LaneCounterStress {
  private static final Ticket ONE = new Ticket(Thread.currentThread());
  private static final Thread RIVAL =
      Stream.generate(Thread::new)
          .filter(t -> new Ticket(t).lane == ONE.lane)
          .findAny()
          .orElseThrow();
  private static final Ticket OTHER = new Ticket(RIVAL);

  private final LaneCounter counter = new LaneCounter();

  public LaneCounterStress() {
    Ticket gone = new Ticket(RIVAL);
    count(gone);
    gone.clear();
  }

  @Actor
  public void first() {
    counter.freeLanesOfEndedThreads();
    count(ONE);
    count(ONE);
  }

  @Actor
  public void second() {
    count(OTHER);
    count(OTHER);
  }

  @Arbiter
  public void after(J_Result r) {
    r.r1 = counter.sum();
  }

  private void count(Ticket ticket) {
    LaneCounter.Lane lane = counter.laneFor(ticket);
    if (lane == null) {
      counter.add(1);
    } else {
      lane.increment();
    }
  }
}
