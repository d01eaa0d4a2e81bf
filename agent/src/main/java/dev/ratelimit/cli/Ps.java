package dev.ratelimit.cli;

import dev.ratelimit.attach.Processes;
import dev.ratelimit.attach.Processes.Listing;
import dev.ratelimit.log.Printable;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** The command that finds the process id for the others. */
@Command(name = "ps", description = "Lists this user's JVMs, and which have the agent.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class Ps implements Callable<Integer> {
  @Spec private CommandSpec command;

  @Override
  public Integer call() throws IOException {
    List<Listing> jvms = Processes.list();
    int userWidth = jvms.stream().mapToInt(jvm -> jvm.user.length()).reduce(4, Math::max);
    String row = "%-7s  %-" + userWidth + "s  %-5s  %s";
    print(row, "PID", "USER", "AGENT", "APPLICATION");
    jvms.forEach(
        jvm -> print(row, jvm.pid, jvm.user, jvm.hasAgent ? "yes" : "no", jvm.application));
    if (jvms.isEmpty()) {
      command.commandLine().getErr().println("this user has no JVM here; root sees everyone's");
    }
    return ExitCode.OK;
  }

  @SuppressWarnings("AnnotateFormatMethod") // The format is put together at run time.
  private void print(String row, Object... cells) {
    command.commandLine().getOut().println(Printable.of(String.format(Locale.ROOT, row, cells)));
  }
}
