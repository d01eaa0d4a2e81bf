package dev.ratelimit.hook;

import dev.ratelimit.gate.Caller;
import dev.ratelimit.gate.Gate;
import dev.ratelimit.gate.Visit;
import dev.ratelimit.log.Faults;
import dev.ratelimit.rule.Rule;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What every hook works with. */
public final class Toolkit {
  public final Gate gate;
  public final Mirror mirror;
  public final Faults faults;

  /** Bundles the parts. */
  public Toolkit(Gate gate, Mirror mirror, Faults faults) {
    this.gate = gate;
    this.mirror = mirror;
    this.faults = faults;
  }

  public Selection select(Predicate<Rule> wanted) {
    return new Selection(gate, wanted);
  }

  /** See {@link Site#of}. */
  public Site site(String activity, Site.Entry entry) {
    return Site.of(faults, activity, entry);
  }

  /** Returns an exit that tells the rules how the method ended, and then ends the visit. */
  public Exit reporting(Visit visit) {
    return exit(visit, (result, thrown) -> visit.report(new Ending(result, thrown)));
  }

  /** Does the agent's own work in a callback of the application, which must never see it fail. */
  public void inCallback(Runnable work) {
    try {
      Caller.unseen(work);
    } catch (Throwable fault) {
      faults.report("ending a call", fault);
    }
  }

  /** See {@link Exit#Exit}. */
  public Exit exit(@Nullable Visit visit, Exit.Listener listener) {
    return new Exit(faults, visit, listener);
  }
}
