package dev.ratelimit.cli;

import dev.ratelimit.attach.Target;
import dev.ratelimit.log.Printable;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command that brings rules to a JVM that is already running. */
@Command(name = "attach", description = "Loads the agent and a rules file into a running JVM.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class Attach implements Runnable {
  @Spec private CommandSpec command;

  @Parameters(index = "0", paramLabel = "PID", description = "The JVM's process id; see ps.")
  private String pid;

  @Parameters(index = "1", paramLabel = "FILE", description = "The rules file, which is watched.")
  private Path file;

  @Option(names = "--replace", description = "Swap the file of an agent that already runs.")
  private boolean replace;

  @Override
  public void run() {
    List<String> rules = Target.of(pid).attach(file, replace);
    PrintWriter out = command.commandLine().getOut();
    rules.forEach(rule -> out.println(Printable.of(rule)));
    out.println("JVM " + pid + " now follows " + Printable.of(file.toString()));
  }
}
