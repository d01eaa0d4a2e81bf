package dev.ratelimit.cli;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.gson.Gson;
import dev.ratelimit.attach.CommandFailure;
import dev.ratelimit.attach.Target;
import dev.ratelimit.channel.Correspondent;
import dev.ratelimit.channel.Correspondent.GoneException;
import dev.ratelimit.channel.Reply;
import dev.ratelimit.channel.Request;
import dev.ratelimit.discover.Proposal;
import dev.ratelimit.discover.Traffic;
import dev.ratelimit.rule.Words;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command that watches a JVM and proposes rules for it. */
@Command(
    name = "discover",
    description =
        "Watches a running JVM without limiting it, then prints a dry-run rules file for the"
            + " endpoints, tables and hosts that it saw.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class Discover implements Callable<Integer> {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final long REPORT_EVERY = Duration.ofMillis(500).toNanos();

  /** The agent ends an abandoned watch by itself, so Ctrl-C need not wait long. */
  private static final Duration PATIENCE_AT_EXIT = Duration.ofSeconds(10);

  @Spec private CommandSpec command;

  @Parameters(paramLabel = "PID", description = "The JVM's process id; see ps.")
  private String pid;

  @Option(
      names = "--for",
      paramLabel = "DURATION",
      description = "How long to watch; 30s by default. Ctrl-C prints what was seen so far.")
  private String duration = "30s";

  private final String watch = UUID.randomUUID().toString();
  private final CountDownLatch interrupted = new CountDownLatch(1);
  private final CountDownLatch finished = new CountDownLatch(1);

  @Override
  public Integer call() throws InterruptedException {
    long nanos = parseDuration();
    Target target = Target.of(pid);
    Runtime.getRuntime().addShutdownHook(new Thread(this::cutShort));
    try {
      Correspondent agent = begin(target);
      try {
        Traffic traffic = follow(agent, nanos);
        PrintWriter out = command.commandLine().getOut();
        Proposal.of(traffic).forEach(out::println);
        out.flush();
      } finally {
        end(agent);
      }
      return ExitCode.OK;
    } catch (IOException e) {
      throw CommandFailure.failed("JVM " + pid + ": " + e.getMessage());
    } finally {
      finished.countDown();
    }
  }

  private long parseDuration() {
    long nanos = OptionValues.parse("--for", duration, Words::parseDuration);
    if (nanos < Duration.ofSeconds(1).toNanos()) {
      throw CommandFailure.badInput("--for must be at least 1s, as rates are per second");
    }
    return nanos;
  }

  private Correspondent begin(Target target) throws IOException {
    Correspondent agent = target.loadAgent();
    try {
      ask(agent, "discover-begin");
    } catch (GoneException leftWithAnotherDiscover) {
      agent = target.loadAgent();
      ask(agent, "discover-begin");
    }
    return agent;
  }

  /** Asking for reports is also what tells the agent that this command is alive. */
  private Traffic follow(Correspondent agent, long nanos) throws IOException, InterruptedException {
    long start = System.nanoTime();
    try (ProgressBar bar = new ProgressBar(command.commandLine().getErr())) {
      show(bar, 0, nanos, "watching");
      while (true) {
        long left = nanos - (System.nanoTime() - start);
        boolean last = interrupted.await(Math.min(left, REPORT_EVERY), NANOSECONDS);
        Traffic traffic = new Gson().fromJson(ask(agent, "discover-report"), Traffic.class);
        if (last || left <= REPORT_EVERY) {
          return traffic;
        }
        show(bar, System.nanoTime() - start, nanos, Words.count(traffic.calls()) + " calls seen");
      }
    }
  }

  private static void show(ProgressBar bar, long nanos, long totalNanos, String note) {
    long secondsLeft = (long) Math.ceil(Math.max(0, totalNanos - nanos) / 1e9);
    bar.show((double) nanos / totalNanos, secondsLeft + "s left, " + note);
  }

  private void end(Correspondent agent) throws IOException {
    try {
      ask(agent, "discover-end");
    } catch (GoneException cameOnlyToWatch) {
      // An agent without rules leaves instead of replying.
    }
  }

  private String ask(Correspondent agent, String request) throws IOException {
    Reply reply = agent.send(new Request(request, watch), PATIENCE);
    if (reply.status != Reply.DONE) {
      throw new IOException(String.join("; ", reply.lines));
    }
    return reply.lines.get(0);
  }

  private void cutShort() {
    interrupted.countDown();
    try {
      finished.await(PATIENCE_AT_EXIT.toMillis(), MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
