package dev.ratelimit.cli;

import dev.ratelimit.attach.CommandFailure;
import dev.ratelimit.boot.Launcher;
import dev.ratelimit.log.Printable;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;

/** The command line: {@code java -jar ratelimit.jar COMMAND}. */
@Command(
    name = "ratelimit.jar",
    synopsisHeading = "Usage: java -jar ",
    scope = ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    subcommands = {
      Check.class,
      Ps.class,
      Attach.class,
      Detach.class,
      Status.class,
      Reset.class,
      Discover.class,
      Simulate.class
    },
    synopsisSubcommandLabel = "COMMAND",
    description = "Rate limits for unmodified Java applications.",
    footer = {
      "",
      "To limit an application, start it with the agent:",
      "  java -javaagent:ratelimit.jar=rules.conf -jar app.jar",
      "",
      "Exit status: 0 for success, 2 for bad usage or input, 1 for any other failure."
    })
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    System.exit(commandLine().execute(arguments));
  }

  static CommandLine commandLine() {
    return new CommandLine(new Main())
        .setExpandAtFiles(false)
        .setColorScheme(CommandLine.Help.defaultColorScheme(Ansi.OFF))
        .setExecutionStrategy(Main::run);
  }

  private static int run(CommandLine.ParseResult parsed) {
    try {
      return new CommandLine.RunLast().execute(parsed);
    } catch (CommandLine.ExecutionException | Error fault) {
      PrintWriter err = parsed.commandSpec().commandLine().getErr();
      CommandFailure failure = explain(fault.getCause() == null ? fault : fault.getCause());
      failure.lines().forEach(line -> err.println(Printable.of(line)));
      err.flush();
      return failure.status();
    }
  }

  private static CommandFailure explain(Throwable fault) {
    return fault instanceof CommandFailure
        ? (CommandFailure) fault
        : CommandFailure.failed("ratelimit failed: " + fault);
  }

  /** Of the jar's classes, only the launcher's are defined with its manifest. */
  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Launcher.class.getPackage().getImplementationVersion();
      return new String[] {"ratelimit " + (version == null ? "(not packaged)" : version)};
    }
  }
}
