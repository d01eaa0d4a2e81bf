package dev.ratelimit.report.monitor;

import static java.util.stream.Collectors.toList;

import dev.ratelimit.gate.Caller;
import dev.ratelimit.log.Faults;
import dev.ratelimit.log.Log;
import dev.ratelimit.report.Snapshot;
import dev.ratelimit.report.Snapshots;
import dev.ratelimit.report.admin.AdminPort;
import dev.ratelimit.report.metrics.MBeans;
import dev.ratelimit.rule.Rule;
import dev.ratelimit.rule.RuleSet;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Keeps the admin port and the MBeans in step with the rules file. */
public final class Monitoring {
  private final Snapshots snapshots;
  private final Faults faults;
  private final AdminPort port;
  private List<String> rules = Collections.emptyList();
  private @Nullable MBeans beans;
  private boolean lookedForJmx;

  public Monitoring(Snapshots snapshots, Log log, Faults faults) {
    this.snapshots = snapshots;
    this.faults = faults;
    this.port = new AdminPort(() -> snapshots.take(false), log, faults);
  }

  /** Opens, moves or closes the port at once. The MBeans follow at the next {@link #catchUp}. */
  public synchronized void apply(RuleSet set) {
    rules = set.rules().stream().map(Rule::name).collect(toList());
    port.configure(set.admin());
  }

  /** Tries a busy port again, and shows the rules in an MBean server that has appeared. */
  public synchronized void catchUp() {
    port.openIfWanted();
    if (!lookedForJmx) {
      lookedForJmx = true;
      beans = runtimeHasJmx() ? new MBeans(this::takeUnseen, faults) : null;
    }
    if (beans != null) {
      beans.show(rules);
    }
  }

  /** Closes the port and removes the MBeans. */
  public synchronized void close() {
    port.configure(null);
    if (beans != null) {
      beans.close();
    }
  }

  /** JMX reads on the host's threads, where a rule on a JDK method would otherwise apply. */
  private Snapshot takeUnseen(Predicate<String> ruleNames) {
    Snapshot[] taken = new Snapshot[1];
    Caller.unseen(() -> taken[0] = snapshots.take(false, ruleNames));
    return taken[0];
  }

  private static boolean runtimeHasJmx() {
    try {
      Class.forName("javax.management.MBeanServerFactory");
      return true;
    } catch (ClassNotFoundException trimmedRuntime) {
      return false;
    }
  }
}
