package dev.ratelimit.report.metrics;

import dev.ratelimit.log.Faults;
import dev.ratelimit.report.Snapshot;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a bean for the agent and one for each rule in the platform MBean server, once somebody else
 * has created that. Creating it would settle the host's choice of server builder and log manager.
 */
public final class MBeans {
  private static final String AGENT = "dev.ratelimit:type=Agent";

  private final Function<Predicate<String>, Snapshot> snapshots;
  private final Faults faults;
  private @Nullable MBeanServer server;
  private Set<String> shownRules = Collections.emptySet();

  /** {@code snapshots} takes one with only the rules whose names pass a test. */
  public MBeans(Function<Predicate<String>, Snapshot> snapshots, Faults faults) {
    this.snapshots = snapshots;
    this.faults = faults;
  }

  /** Brings the beans in step with these rules, if the server exists by now. */
  public void show(List<String> rules) {
    if (server == null) {
      server = platformServer();
      if (server == null) {
        return;
      }
      register(server, AGENT, agentBean());
    }
    Set<String> wanted = new HashSet<>(rules);
    for (String rule : shownRules) {
      if (!wanted.contains(rule)) {
        unregister(server, nameOf(rule));
      }
    }
    for (String rule : wanted) {
      if (!shownRules.contains(rule)) {
        register(server, nameOf(rule), ruleBean(rule));
      }
    }
    shownRules = wanted;
  }

  /** Removes every bean. */
  public void close() {
    MBeanServer last = server;
    if (last != null) {
      show(Collections.emptyList());
      unregister(last, AGENT);
      server = null;
    }
  }

  private Object agentBean() {
    return new FigureBean<>(
        "The ratelimit agent.", Figures.OF_AGENT, () -> Optional.of(snapshots.apply(any -> false)));
  }

  private Object ruleBean(String rule) {
    return new FigureBean<>(
        "A rule of the ratelimit agent.",
        Figures.OF_RULE,
        () -> snapshots.apply(rule::equals).rules.stream().findAny());
  }

  private static String nameOf(String rule) {
    boolean plain = rule.chars().allMatch(c -> ",=:\"*?\\".indexOf(c) < 0);
    return "dev.ratelimit:type=Rule,name=" + (plain ? rule : ObjectName.quote(rule));
  }

  /** Of the servers that exist, the platform's is the one with the JVM's own beans. */
  private @Nullable MBeanServer platformServer() {
    try {
      for (MBeanServer candidate : MBeanServerFactory.findMBeanServer(null)) {
        if (candidate.isRegistered(new ObjectName("java.lang:type=Runtime"))) {
          return candidate;
        }
      }
    } catch (JMException e) {
      faults.report("looking for the MBean server", e);
    }
    return null;
  }

  private void register(MBeanServer in, String name, Object bean) {
    try {
      in.registerMBean(bean, new ObjectName(name));
    } catch (JMException | RuntimeException e) {
      faults.report("registering an MBean", e);
    }
  }

  private void unregister(MBeanServer in, String name) {
    try {
      in.unregisterMBean(new ObjectName(name));
    } catch (InstanceNotFoundException gone) {
      // Any JMX client may have removed it.
    } catch (JMException | RuntimeException e) {
      faults.report("removing an MBean", e);
    }
  }
}
