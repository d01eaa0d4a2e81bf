package dev.ratelimit.cli;

import dev.ratelimit.attach.Target;
import dev.ratelimit.log.Printable;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command that frees a key from what it has used. */
@Command(name = "reset", description = "Forgets what a key, or all, have used, and lifts blocks.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class Reset implements Runnable {
  @Spec private CommandSpec command;

  @Parameters(index = "0", paramLabel = "PID", description = "The JVM's process id; see ps.")
  private String pid;

  @Parameters(index = "1", paramLabel = "RULE", description = "The rule's name.")
  private String rule;

  @Parameters(
      index = "2",
      arity = "0..1",
      paramLabel = "KEY",
      description =
          "The key's value, or as the log shows it, in quotes: 'arg0=#822b33ad'. All keys if left out.")
  private @Nullable String key;

  @Override
  public void run() {
    Target target = Target.of(pid);
    List<String> lines = key == null ? target.ask("reset", rule) : target.ask("reset", rule, key);
    lines.forEach(line -> command.commandLine().getOut().println(Printable.of(line)));
  }
}
