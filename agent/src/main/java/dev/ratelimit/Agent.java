package dev.ratelimit;

import dev.ratelimit.boot.AgentClassLoader;
import dev.ratelimit.control.Housekeeper;
import dev.ratelimit.control.RulesLocation;
import dev.ratelimit.gate.Caller;
import dev.ratelimit.gate.Clock;
import dev.ratelimit.gate.Gate;
import dev.ratelimit.hook.Mirror;
import dev.ratelimit.hook.Modules;
import dev.ratelimit.hook.Toolkit;
import dev.ratelimit.hook.client.ClientHook;
import dev.ratelimit.hook.jdbc.JdbcHook;
import dev.ratelimit.hook.method.MethodHook;
import dev.ratelimit.hook.servlet.ServletHook;
import dev.ratelimit.hook.weave.Bridge;
import dev.ratelimit.hook.weave.Installer;
import dev.ratelimit.hook.weave.LibraryLogging;
import dev.ratelimit.kind.Kinds;
import dev.ratelimit.log.Daemons;
import dev.ratelimit.log.Faults;
import dev.ratelimit.log.QueuedLog;
import dev.ratelimit.report.Summaries;
import dev.ratelimit.rule.InvalidRulesException;
import dev.ratelimit.rule.Rule;
import dev.ratelimit.rule.RuleSet;
import dev.ratelimit.rule.RulesFile;
import java.io.File;
import java.lang.instrument.Instrumentation;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The one place that wires the parts together. */
public final class Agent {
  private static final String ON_INVALID = "ratelimit.on-invalid";
  private static final int BAD_INPUT = 2;

  private final Path file;
  private final QueuedLog log;
  private final Clock clock = Clock.system();
  private final Gate gate;
  private final Installer installer;
  private final Housekeeper housekeeper;
  private final Summaries summaries;
  private List<String> problems = Collections.emptyList();

  private Agent(
      Path file, QueuedLog log, Instrumentation instrumentation, Modules modules, Bridge bridge) {
    Faults faults = new Faults(log);
    this.file = file;
    this.log = log;
    this.gate = new Gate(clock, faults);
    this.installer = new Installer(instrumentation, bridge, faults);
    this.housekeeper = new Housekeeper(faults);
    this.summaries = new Summaries(gate, log);

    Toolkit kit = new Toolkit(gate, new Mirror(modules), faults);
    installer.add(new ServletHook(kit));
    installer.add(new JdbcHook(kit));
    ClientHook.all(kit).forEach(installer::add);
    installer.add(
        new MethodHook(
            kit,
            names -> housekeeper.soon("hooking a superclass", () -> installer.revisit(names))));
  }

  /** Starts the agent before {@code main}, or ends the JVM if the rules file is invalid. */
  public static void launch(@Nullable String option, File jar, Instrumentation instrumentation)
      throws ReflectiveOperationException {
    QueuedLog log = new QueuedLog();
    AgentClassLoader loader = (AgentClassLoader) Agent.class.getClassLoader();
    loader.rewriteWith(LibraryLogging.to(log));
    Modules modules = new Modules(instrumentation);
    Bridge bridge = Bridge.open(loader, modules);
    String onInvalid = System.getProperty(ON_INVALID, "exit");
    boolean tolerant = onInvalid.equalsIgnoreCase("continue");
    if (!tolerant && !onInvalid.equalsIgnoreCase("exit")) {
      exit(log, "-D" + ON_INVALID + " must be exit or continue, not \"" + onInvalid + '"');
    }
    try {
      Path file = RulesLocation.find(option, jar);
      String running = bridge.claim(file.toString());
      if (running != null) {
        log.line(
            "the agent already runs with "
                + running
                + ", so a second one with "
                + file
                + " does not start");
      } else {
        Agent agent = new Agent(file, log, instrumentation, modules, bridge);
        Caller.unseen(() -> agent.start(tolerant));
      }
    } catch (InvalidPathException e) {
      log.line("cannot use the name of the rules file: " + e.getMessage());
      if (!tolerant) {
        exit(log, "the application was not started");
      }
    }
    log.flush();
  }

  private static void exit(QueuedLog log, String reason) {
    log.line(reason);
    log.flush();
    System.exit(BAD_INPUT);
  }

  private void start(boolean tolerant) {
    load();
    if (!problems.isEmpty()) {
      if (!tolerant) {
        exit(
            log,
            "the application was not started; -D"
                + ON_INVALID
                + "=continue would start it without limits");
      }
      log.line("nothing is limited until " + file + " is valid");
      housekeeper.every(Duration.ofSeconds(1), "reading the rules file", this::loadIfInvalid);
    }
    housekeeper.every(
        Duration.ofMillis(500), "logging refusals", () -> summaries.logNews(clock.now()));
    housekeeper.every(Duration.ofSeconds(1), "tidying hooks", installer::tidy);
    housekeeper.every(Duration.ofSeconds(30), "forgetting idle keys", gate::sweep);
    Runtime.getRuntime().addShutdownHook(Daemons.named("farewell").newThread(this::sayFarewell));
  }

  private void loadIfInvalid() {
    if (!problems.isEmpty()) {
      load();
    }
  }

  private void load() {
    try {
      apply(RulesFile.read(file, Kinds.all(log)));
      problems = Collections.emptyList();
    } catch (InvalidRulesException invalid) {
      if (!invalid.problems().equals(problems)) {
        problems = invalid.problems();
        problems.forEach(log::line);
      }
    }
  }

  private void apply(RuleSet rules) {
    log.writeTo(rules.logFile());
    gate.load(rules.rules());
    installer.update();
    for (Rule rule : rules.rules()) {
      log.line(rule.describe());
    }
    if (rules.rules().isEmpty()) {
      log.line(file + " has no rules, so nothing is limited");
    }
  }

  private void sayFarewell() {
    Caller.unseen(summaries::logRest);
    log.flush();
  }
}
