package dev.ratelimit.cli;

import com.google.gson.Gson;
import dev.ratelimit.attach.Target;
import dev.ratelimit.log.Printable;
import dev.ratelimit.report.Snapshot;
import dev.ratelimit.report.StatusText;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command that shows what a running agent's rules have done. */
@Command(
    name = "status",
    description = "Shows what each rule in a running JVM has done, or why it has not fired.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class Status implements Callable<Integer> {
  /** Clears the screen and stops wrapping, so that the table at the top never scrolls away. */
  private static final String FRAME_START = "\033[H\033[J\033[?7l";

  /** Goes down a line, but not past the last. */
  private static final String NEXT_LINE = "\033[K\033[E";

  private static final String FRAME_END = "\033[?7h";

  @Spec private CommandSpec command;

  @Parameters(paramLabel = "PID", description = "The JVM's process id; see ps.")
  private String pid;

  @Option(names = "--json", description = "Prints one JSON object, on one line.")
  private boolean json;

  @Option(names = "--watch", description = "Repeats every second, with rates, until Ctrl-C.")
  private boolean watch;

  @Option(names = "--show-keys", description = "Shows in clear the keys that may be secrets.")
  private boolean showKeys;

  @Override
  public Integer call() throws InterruptedException {
    PrintWriter out = command.commandLine().getOut();
    Target target = Target.of(pid);
    Snapshot before = null;
    while (true) {
      String reply = (showKeys ? target.ask("status", "keys") : target.ask("status")).get(0);
      if (json) {
        out.println(Printable.ascii(reply));
      } else {
        Snapshot now = new Gson().fromJson(reply, Snapshot.class);
        print(StatusText.of(now, before), out);
        before = now;
      }
      out.flush();
      // Java outlives the reader of its pipe, as in "status --watch | head".
      if (!watch || System.out.checkError()) {
        return ExitCode.OK;
      }
      TimeUnit.SECONDS.sleep(1);
    }
  }

  private void print(List<String> lines, PrintWriter out) {
    if (watch && Terminal.isAt(Terminal.STDOUT)) {
      out.print(FRAME_START + String.join(NEXT_LINE, lines) + NEXT_LINE + FRAME_END);
      return;
    }
    lines.forEach(out::println);
    if (watch) {
      out.println();
    }
  }
}
