package dev.ratelimit;

import com.google.gson.Gson;
import dev.ratelimit.channel.Reply;
import dev.ratelimit.control.Housekeeper;
import dev.ratelimit.control.LiveRules;
import dev.ratelimit.control.RuleCommands;
import dev.ratelimit.control.Switchboard;
import dev.ratelimit.discover.Discovery;
import dev.ratelimit.gate.Caller;
import dev.ratelimit.gate.Clock;
import dev.ratelimit.gate.Gate;
import dev.ratelimit.gate.Limiter;
import dev.ratelimit.hook.Mirror;
import dev.ratelimit.hook.Modules;
import dev.ratelimit.hook.Toolkit;
import dev.ratelimit.hook.client.ClientHook;
import dev.ratelimit.hook.jdbc.JdbcHook;
import dev.ratelimit.hook.method.MethodHook;
import dev.ratelimit.hook.servlet.ServletHook;
import dev.ratelimit.hook.weave.Bridge;
import dev.ratelimit.hook.weave.Installer;
import dev.ratelimit.kind.Kinds;
import dev.ratelimit.log.Daemons;
import dev.ratelimit.log.Faults;
import dev.ratelimit.log.QueuedLog;
import dev.ratelimit.redis.Redis;
import dev.ratelimit.report.Hints;
import dev.ratelimit.report.Snapshots;
import dev.ratelimit.report.Summaries;
import dev.ratelimit.report.monitor.Monitoring;
import dev.ratelimit.rule.Rule;
import dev.ratelimit.rule.RuleSet;
import java.lang.instrument.Instrumentation;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** The one place that wires the parts together, and takes them apart again. */
final class Agent {
  /** How long an attached agent without rules waits for the command that brought it. */
  private static final Duration ORPHAN_TIME = Duration.ofSeconds(15);

  final LiveRules rules;
  private final QueuedLog log;
  private final Faults faults;
  private final Bridge bridge;
  private final Clock clock = Clock.system();
  private final Gate gate;
  private final Redis redis;
  private final Installer installer;
  private final Housekeeper housekeeper;
  private final Switchboard switchboard;
  private final Summaries summaries;
  private final Snapshots snapshots;
  private final Discovery discovery;
  private final LongAdder unknownStatements = new LongAdder();
  private final Monitoring monitoring;
  private final Thread farewell = Daemons.named("farewell").newThread(this::sayFarewell);
  private boolean started;
  private @Nullable Future<?> recheck;

  Agent(QueuedLog log, Instrumentation instrumentation, Modules modules, Bridge bridge) {
    this.faults = new Faults(log);
    this.log = log;
    this.bridge = bridge;
    this.gate = new Gate(clock, faults);
    this.installer = new Installer(instrumentation, bridge, gate, faults);
    this.redis = new Redis(gate, log, faults);
    this.housekeeper = new Housekeeper(faults);
    this.switchboard = new Switchboard(log, faults);
    this.summaries = new Summaries(gate, log);
    this.rules = new LiveRules(log, Kinds.all(log, ServletHook::served), this::apply);
    this.discovery = new Discovery(clock, this::observe);
    Hints hints = new Hints(instrumentation::getAllLoadedClasses, clock);
    this.snapshots =
        new Snapshots(gate, redis, rules, installer, hints, faults, unknownStatements::sum);
    this.monitoring = new Monitoring(snapshots, log, faults);
    addHooks(new Toolkit(gate, new Mirror(modules), faults));
    addCommands();
  }

  private void addHooks(Toolkit kit) {
    installer.add(new ServletHook(kit, log));
    installer.add(new JdbcHook(kit, unknownStatements));
    ClientHook.all(kit).forEach(installer::add);
    installer.add(
        new MethodHook(
            kit,
            log,
            names -> housekeeper.soon("hooking a superclass", () -> installer.revisit(names))));
  }

  private void addCommands() {
    RuleCommands commands = new RuleCommands(rules, gate, log);
    switchboard.on("load", commands::load);
    switchboard.on("reset", commands::reset);
    switchboard.on("status", this::status);
    switchboard.on("discover-begin", discovery::begin);
    switchboard.on("discover-report", discovery::report);
    switchboard.on("discover-end", this::endDiscovery);
    switchboard.on("detach", this::detach);
  }

  /** Starts the chores. An agent that has no file and can get no command stops at once. */
  void start() {
    started = true;
    Runtime.getRuntime().addShutdownHook(farewell);
    if (!switchboard.open() && rules.file() == null) {
      stop();
      return;
    }
    housekeeper.every(Duration.ofMillis(100), "answering a command", switchboard::poll);
    housekeeper.every(Duration.ofMillis(200), "reloading", () -> rules.poll(clock.now()));
    housekeeper.every(Duration.ofMillis(500), "logging", () -> summaries.logNews(clock.now()));
    housekeeper.every(Duration.ofMillis(500), "publishing metrics", monitoring::catchUp);
    housekeeper.every(Duration.ofSeconds(1), "tidying hooks", installer::tidy);
    housekeeper.every(Duration.ofSeconds(1), "ending a discovery", discovery::endAbandoned);
    housekeeper.every(Duration.ofSeconds(1), "tidying the gate", gate::tidy);
    housekeeper.every(Duration.ofSeconds(1), "logging faults", faults::catchUp);
    housekeeper.every(Duration.ofSeconds(1), "detaching", this::stopIfOrphaned);
    housekeeper.every(Duration.ofSeconds(30), "forgetting idle keys", gate::sweep);
    redis.start();
  }

  private void apply(RuleSet set) {
    log.writeTo(set.logFile());
    redis.use(set.redis(), () -> gate.load(set.rules(), installer::update));
    monitoring.apply(set);
    if (recheck != null) {
      recheck.cancel(false);
    }
    if (started) {
      recheck = housekeeper.after(Duration.ofSeconds(1), "hooking classes", installer::recheck);
    }
  }

  private Reply status(List<String> arguments) {
    return new Reply(Reply.DONE, new Gson().toJson(snapshots.take(arguments.contains("keys"))));
  }

  private void observe(List<Rule> observers) {
    gate.observe(observers);
    installer.update();
  }

  /** An agent that came only to watch leaves with the last watcher, unless it has rules by now. */
  private Reply endDiscovery(List<String> arguments) {
    discovery.end(arguments.get(0));
    stopIfUnused();
    return new Reply(Reply.DONE, "ended");
  }

  /** With an argument, spares an agent that another command has put to work meanwhile. */
  private Reply detach(List<String> arguments) {
    if (arguments.isEmpty()) {
      stop();
    } else {
      stopIfUnused();
    }
    return new Reply(Reply.DONE, "still in use");
  }

  private void stopIfUnused() {
    if (rules.file() == null && !discovery.isWatching()) {
      stop();
    }
  }

  private void stopIfOrphaned() {
    if (rules.file() == null && switchboard.nanosSinceLastCommand() > ORPHAN_TIME.toNanos()) {
      stop();
    }
  }

  /** Lets waiting calls go and removes every trace. The mailbox goes last, as the signal. */
  void stop() {
    List<Limiter> last = gate.limiters();
    List<Runnable> steps =
        Arrays.asList(
            () -> gate.close(Duration.ofSeconds(2)),
            redis::close,
            installer::close,
            monitoring::close,
            () -> summaries.logRest(last),
            this::closeLog,
            housekeeper::close,
            bridge::close,
            switchboard::close,
            this::removeFarewell);
    for (Runnable step : steps) {
      try {
        step.run();
      } catch (RuntimeException | Error fault) {
        faults.report("detaching", fault);
      }
    }
  }

  private void closeLog() {
    if (rules.file() != null) {
      log.line("detached; nothing is limited");
    }
    log.close();
  }

  private void removeFarewell() {
    try {
      Runtime.getRuntime().removeShutdownHook(farewell);
    } catch (IllegalStateException exiting) {
      // The hook has nothing left to do.
    }
  }

  private void sayFarewell() {
    Caller.unseen(
        () -> {
          summaries.logRest(gate.limiters());
          switchboard.close();
          log.flush();
        });
  }
}
