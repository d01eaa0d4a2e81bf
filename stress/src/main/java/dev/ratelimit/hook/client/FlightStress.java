package dev.ratelimit.hook.client;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.ratelimit.gate.Rig;
import dev.ratelimit.rule.Rule;
import java.util.List;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZ_Result;

@JCStressTest
@Outcome(
    id = "false, true",
    expect = ACCEPTABLE,
    desc = "The permit came back when the last holder let go, and no sooner.")
@State
public class FlightStress {
  private static final List<Rule> RULES = Rig.rules("r: concurrency = 1");

  private final Rig rig = new Rig(RULES);
  private final Flight flight = new Flight(rig.hold(""));

  public FlightStress() {
    flight.hold();
  }

  @Actor
  public void endResponse() {
    flight.letGo();
  }

  @Actor
  public void tellOutcome() {
    flight.hold();
    flight.letGo();
  }

  @Arbiter
  public void after(ZZ_Result r) {
    r.r1 = rig.call("");
    flight.letGo();
    r.r2 = rig.call("");
  }
}
