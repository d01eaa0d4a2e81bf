package dev.ratelimit.simulate;

import dev.ratelimit.rule.Rule;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Replays access logs through the rules. */
public final class Replay {
  /** The name that stands for standard input. */
  public static final String STANDARD_INPUT = "-";

  private static final int REQUESTS_PER_PROGRESS = 1 << 14;

  private final Variants variants;
  private final LogFormat format;
  private final Coverage coverage;
  private final Report report;
  private final List<Integer> exercised = new ArrayList<>();
  private boolean wholeSeconds = true;

  /** Hears how far a replay has come. */
  public interface Progress {
    /** Takes the share of the logs that is read, which is NaN where their size is unknown. */
    void reached(double share, long requests);
  }

  /** Prepares a replay. */
  public Replay(Variants variants, LogFormat format) {
    this.variants = variants;
    this.format = format;
    coverage = new Coverage(format);
    report = variants.newReport();
    for (int i = 0; i < variants.written().size(); i++) {
      if (coverage.obstacleTo(variants.written().get(i)) == null) {
        exercised.add(i);
      }
    }
  }

  /** Replays the named files, once. */
  public Report run(List<String> names, InputStream standardInput, Progress progress)
      throws IOException {
    LineParser parser =
        new LineParser(
            format,
            header -> variants.written().stream().anyMatch(rule -> Coverage.reads(rule, header)));
    try (Logs logs = new Logs(report, Runtime.getRuntime().maxMemory() / 5 * 2)) {
      double size = 0;
      for (String name : names) {
        boolean piped = name.equals(STANDARD_INPUT);
        try {
          logs.add(
              piped ? "standard input" : name,
              piped ? standardInput : new FileInputStream(name),
              parser);
        } catch (FileNotFoundException e) {
          throw new BadInput("cannot read " + e.getMessage());
        } catch (IOException e) {
          throw new BadInput("cannot read " + name + ": " + e);
        }
        size += piped || !new File(name).isFile() ? Double.NaN : new File(name).length();
      }
      replay(logs, size, progress);
    }
    report.notes.addAll(variants.notes);
    return report;
  }

  private void replay(Logs logs, double size, Progress progress) {
    LoggedRequest request = Objects.requireNonNull(logs.next());
    long origin = request.time - request.time % TimeFormat.SECOND;
    List<Trial> trials = variants.start(exercised, origin, TimeFormat.SECOND);
    long last = origin;
    for (; request != null; request = logs.next()) {
      last = request.time;
      wholeSeconds &= (format.time.isEnd ? last + request.duration : last) % TimeFormat.SECOND == 0;
      for (int i = 0; i < trials.size(); i++) {
        trials.get(i).replay(request);
      }
      if (++report.requests % REQUESTS_PER_PROGRESS == 0) {
        progress.reached(logs.bytesRead() / size, report.requests);
      }
    }
    report.traffic =
        "from "
            + Instant.ofEpochSecond(origin / TimeFormat.SECOND)
            + " to "
            + Instant.ofEpochSecond(last / TimeFormat.SECOND);
    for (int i = 0; i < variants.written().size(); i++) {
      report.rules.add(reportOn(i, trials, origin / 1e9));
    }
  }

  private RuleReport reportOn(int index, List<Trial> trials, double from) {
    Rule rule = variants.written().get(index);
    String obstacle = coverage.obstacleTo(rule);
    if (obstacle != null) {
      return Variants.notExercised(rule, obstacle);
    }
    RuleReport result = Variants.report(rule, trials, exercised.indexOf(index), from);
    if (result.notExercised == null) {
      result.notes.addAll(coverage.caveatsFor(rule, wholeSeconds));
      if (wholeSeconds && !result.compared.isEmpty()) {
        result.notes.add(
            "With one-second timestamps, the leaky bucket delays more calls than it would live.");
      }
    }
    return result;
  }
}
