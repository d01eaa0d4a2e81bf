package dev.ratelimit.cli;

import static dev.ratelimit.cli.OptionValues.parse;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ratelimit.attach.CommandFailure;
import dev.ratelimit.channel.Reply;
import dev.ratelimit.log.Printable;
import dev.ratelimit.rule.InvalidRulesException;
import dev.ratelimit.rule.Words;
import dev.ratelimit.simulate.BadInput;
import dev.ratelimit.simulate.LogFormat;
import dev.ratelimit.simulate.MadeUpTraffic;
import dev.ratelimit.simulate.Replay;
import dev.ratelimit.simulate.Report;
import dev.ratelimit.simulate.Variants;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command that tries rules on past or made-up traffic. */
@Command(
    name = "simulate",
    sortOptions = false,
    description = "Replays access logs, or made-up traffic, through the rules on a virtual clock.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class Simulate implements Callable<Integer> {
  @Spec private CommandSpec command;

  @Parameters(index = "0", paramLabel = "FILE", description = "The rules file.")
  private Path file;

  @Parameters(
      index = "1..*",
      paramLabel = "LOG",
      description = "Access logs, plain or gzipped. None, or -, is standard input.")
  private List<String> logs = new ArrayList<>();

  @Option(
      names = "--format",
      paramLabel = "PATTERN",
      description =
          "The logs' pattern, as Tomcat, Jetty, Apache or nginx has it. Default: common or combined.")
  private @Nullable String format;

  @Option(
      names = "--traffic",
      paramLabel = "SHAPE",
      description = "Makes up traffic for each rule: steady, burst, ramp or spike.")
  private @Nullable String traffic;

  @Option(
      names = "--rate",
      paramLabel = "N/PERIOD",
      description = "Made-up calls of each client. Default: twice what the rule allows.")
  private @Nullable String rate;

  @Option(
      names = "--for",
      paramLabel = "DURATION",
      description = "How long made-up traffic lasts. Default: six of the rule's periods.")
  private @Nullable String length;

  @Option(names = "--clients", paramLabel = "N", description = "Made-up clients. Default: 1.")
  private int clients = 1;

  @Option(
      names = "--call-time",
      paramLabel = "DURATION",
      description = "How long a made-up call takes. Default: 100ms.")
  private String callTime = "100ms";

  @Option(names = "--compare", description = "Runs all five algorithms side by side.")
  private boolean compare;

  @Option(names = "--json", description = "Prints one JSON object.")
  private boolean json;

  @Option(names = "--html", paramLabel = "OUT", description = "Also writes a page with charts.")
  private @Nullable File html;

  @Override
  public Integer call() throws IOException, InterruptedException {
    checkOptions();
    Report report;
    try {
      Variants variants = new Variants(file, compare);
      report = traffic == null ? replay(variants) : madeUp(traffic).run(variants);
    } catch (InvalidRulesException invalid) {
      throw new CommandFailure(Reply.BAD_INPUT, invalid.problems());
    } catch (BadInput bad) {
      throw CommandFailure.badInput(String.valueOf(bad.getMessage()));
    } catch (OutOfMemoryError full) {
      throw CommandFailure.failed(
          "these rules need more heap for this traffic; give it with java -Xmx");
    }
    PrintWriter out = command.commandLine().getOut();
    (json ? Collections.singletonList(Printable.ascii(report.json())) : report.text())
        .forEach(out::println);
    if (html != null) {
      try (OutputStream page = new FileOutputStream(html)) {
        page.write(report.html().getBytes(UTF_8));
      } catch (IOException e) {
        throw CommandFailure.failed("cannot write the report: " + e.getMessage());
      }
    }
    return ExitCode.OK;
  }

  private void checkOptions() throws IOException {
    if (traffic != null && (!logs.isEmpty() || format != null)) {
      throw CommandFailure.badInput("--traffic takes the place of logs; give one or the other");
    }
    if (traffic == null
        && Stream.of("--rate", "--for", "--clients", "--call-time")
            .anyMatch(command.commandLine().getParseResult()::hasMatchedOption)) {
      throw CommandFailure.badInput("--rate, --for, --clients and --call-time need --traffic");
    }
    if (length != null && "spike".equalsIgnoreCase(traffic)) {
      throw CommandFailure.badInput("--for has no effect on a spike, which crosses one boundary");
    }
    if (traffic == null && logs.isEmpty() && Terminal.isAt(Terminal.STDIN)) {
      throw CommandFailure.badInput("name a log, pipe one in, or make up traffic with --traffic");
    }
    if (Collections.frequency(logs, Replay.STANDARD_INPUT) > 1) {
      throw CommandFailure.badInput("standard input can be read only once");
    }
    if (html != null) {
      checkWritable(html.getAbsoluteFile());
    }
  }

  /** Finds out before a long replay, and not after it. */
  private void checkWritable(File page) throws IOException {
    File folder = page.getParentFile();
    if (folder == null || !folder.isDirectory() || page.isDirectory()) {
      throw CommandFailure.badInput("--html needs a file in a folder that exists, not " + page);
    }
    List<String> inputs = new ArrayList<>(logs);
    inputs.add(file.toString());
    for (String name : inputs) {
      File input = new File(name);
      if (page.exists() && input.exists() && Files.isSameFile(page.toPath(), input.toPath())) {
        throw CommandFailure.badInput("--html would overwrite " + name + "; name another file");
      }
    }
  }

  private Report replay(Variants variants) throws IOException, InterruptedException {
    Replay replay = new Replay(variants, format == null ? LogFormat.usual() : LogFormat.of(format));
    try (ProgressBar bar = new ProgressBar(command.commandLine().getErr())) {
      return replay.run(
          logs.isEmpty() ? Collections.singletonList(Replay.STANDARD_INPUT) : logs,
          System.in,
          (share, requests) -> bar.show(share, Words.count(requests) + " requests"));
    }
  }

  private MadeUpTraffic madeUp(String shape) {
    return new MadeUpTraffic(
        shape,
        rate == null ? null : parse("--rate", rate, Words::parseRate),
        length == null ? 0 : parse("--for", length, Words::parseDuration),
        clients,
        parse("--call-time", callTime, Words::parseDuration));
  }
}
