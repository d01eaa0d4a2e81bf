package dev.ratelimit.cli;

import dev.ratelimit.attach.Target;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command that takes the agent out of a JVM. */
@Command(name = "detach", description = "Lets waiting calls go and removes the agent from a JVM.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class Detach implements Runnable {
  @Spec private CommandSpec command;

  @Parameters(paramLabel = "PID", description = "The JVM's process id; see ps.")
  private String pid;

  @Override
  public void run() {
    Target.of(pid).detach();
    command.commandLine().getOut().println("detached from JVM " + pid + "; nothing is limited");
  }
}
