package dev.ratelimit;

import dev.ratelimit.boot.AgentClassLoader;
import dev.ratelimit.control.RulesLocation;
import dev.ratelimit.gate.Caller;
import dev.ratelimit.hook.Modules;
import dev.ratelimit.hook.weave.Bridge;
import dev.ratelimit.kind.method.ModuleAccess;
import dev.ratelimit.log.LibraryLog;
import dev.ratelimit.log.QueuedLog;
import java.io.File;
import java.lang.instrument.Instrumentation;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The two ways into a JVM. The launcher calls them by name. */
public final class Startup {
  private static final String ON_INVALID = "ratelimit.on-invalid";
  private static final int BAD_INPUT = 2;

  private final QueuedLog log = new QueuedLog(Caller.unseenThreads("log"));
  private final Instrumentation instrumentation;
  private final Modules modules;
  private final Bridge bridge;

  private Startup(Instrumentation instrumentation) throws ReflectiveOperationException {
    AgentClassLoader loader = (AgentClassLoader) Startup.class.getClassLoader();
    LibraryLog.sendTo(log);
    this.instrumentation = instrumentation;
    this.modules = new Modules(instrumentation);
    ModuleAccess.use(modules::open);
    this.bridge = Bridge.open(loader, modules);
  }

  /** Starts the agent before {@code main}, or ends the JVM if the rules file is invalid. */
  public static void launch(@Nullable String option, File jar, Instrumentation instrumentation)
      throws ReflectiveOperationException {
    Startup startup = new Startup(instrumentation);
    Caller.unseen(() -> startup.launchWith(option, jar));
  }

  /** Starts the agent in a running JVM, unless it has one. It has no rules until it is told. */
  public static void attach(Instrumentation instrumentation) throws ReflectiveOperationException {
    Startup startup = new Startup(instrumentation);
    if (startup.bridge.claim("an attached agent's rules") == null) {
      Caller.unseen(() -> startup.run(agent -> {}));
    } else {
      startup.log.close();
    }
  }

  private void launchWith(@Nullable String option, File jar) {
    String onInvalid = System.getProperty(ON_INVALID, "exit");
    boolean tolerant = onInvalid.equalsIgnoreCase("continue");
    if (!tolerant && !onInvalid.equalsIgnoreCase("exit")) {
      exit("-D" + ON_INVALID + " must be exit or continue, not \"" + onInvalid + '"');
    }
    try {
      launchWith(RulesLocation.find(option, jar), tolerant);
    } catch (InvalidPathException e) {
      log.line("cannot use the name of the rules file: " + e.getMessage());
      exitUnless(tolerant);
      log.close();
    }
  }

  private void launchWith(Path file, boolean tolerant) {
    String running = bridge.claim(file.toString());
    if (running != null) {
      log.line(
          "the agent already runs with "
              + running
              + ", so a second one with "
              + file
              + " does not start");
      log.close();
      return;
    }
    run(
        agent -> {
          if (!agent.rules.watch(file)) {
            exitUnless(tolerant);
            log.line("nothing is limited until " + file + " is valid");
          }
        });
    log.flush();
  }

  /** Starts an agent. One that fails half way is taken out, so that another can be attached. */
  private void run(Consumer<Agent> prepare) {
    Agent agent = null;
    try {
      agent = new Agent(log, instrumentation, modules, bridge);
      prepare.accept(agent);
      agent.start();
    } catch (RuntimeException | Error fault) {
      if (agent != null) {
        agent.stop();
      } else {
        bridge.close();
        log.close();
      }
      throw fault;
    }
  }

  private void exitUnless(boolean tolerant) {
    if (!tolerant) {
      exit(
          "the application was not started; -D"
              + ON_INVALID
              + "=continue would start it without limits");
    }
  }

  private void exit(String reason) {
    log.line(reason);
    log.flush();
    System.exit(BAD_INPUT);
  }
}
