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

/** Replays access logs through the rules. */
public final class Replay {
  /** The name that stands for standard input. */
  public static final String STANDARD_INPUT = "-";

  private final Variants variants;
  private final LogFormat format;
  private final Coverage coverage;
  private final LineParser parser;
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
    parser =
        new LineParser(
            format,
            header -> variants.written().stream().anyMatch(rule -> Coverage.reads(rule, header)));
    report = variants.newReport();
    for (int i = 0; i < variants.written().size(); i++) {
      if (coverage.obstacleTo(variants.written().get(i)) == null) {
        exercised.add(i);
      }
    }
  }

  /** Replays the named files, once. */
  public Report run(List<String> names, InputStream standardInput, Progress progress)
      throws IOException, InterruptedException {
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
          throw new BadInput("cannot read " + name + ": " + Lines.causeOf(e));
        }
        size += piped || !new File(name).isFile() ? Double.NaN : new File(name).length();
      }
      double total = size;
      try (ReadAhead batches = new ReadAhead(logs)) {
        replay(batches, () -> progress.reached(logs.bytesRead() / total, report.requests));
      }
    }
    report.notes.addAll(variants.notes);
    return report;
  }

  private void replay(ReadAhead batches, Runnable progress) throws InterruptedException {
    List<LoggedRequest> batch = batches.next();
    long origin = batch.get(0).time / TimeFormat.SECOND * TimeFormat.SECOND;
    List<Trial> trials = variants.start(exercised, origin, TimeFormat.SECOND);
    long last = origin;
    for (; !batch.isEmpty(); batch = batches.next()) {
      for (Trial trial : trials) {
        batch.forEach(trial::replay);
      }
      wholeSeconds = wholeSeconds && batch.stream().allMatch(this::isLoggedOnTheSecond);
      last = batch.get(batch.size() - 1).time;
      report.requests += batch.size();
      progress.run();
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

  private boolean isLoggedOnTheSecond(LoggedRequest request) {
    return (request.time + (format.time.isEnd ? request.duration : 0)) % TimeFormat.SECOND == 0;
  }

  private RuleReport reportOn(int index, List<Trial> trials, double from) {
    Rule rule = variants.written().get(index);
    String obstacle = coverage.obstacleTo(rule);
    if (obstacle != null) {
      return Variants.notExercised(rule, obstacle);
    }
    RuleReport result = Variants.report(rule, trials, exercised.indexOf(index), from);
    String unmet = Coverage.headerNeverMet(rule, parser);
    if (unmet != null) {
      if (result.clientsTouched > 0 && !rule.dryRun() && exercised.size() > 1) {
        report.notes.add(
            "Rule "
                + rule.name()
                + " held up requests before it was clear that the log cannot exercise it. Take it out for true figures of the other rules.");
      }
      return Variants.notExercised(rule, "no line of the log has " + unmet);
    }
    if (result.notExercised == null) {
      if (coverage.blursSmallestLimit(rule)) {
        result.omitSmallestLimits();
      }
      result.notes.addAll(coverage.caveatsFor(rule, wholeSeconds));
      if (wholeSeconds && !result.compared.isEmpty()) {
        result.notes.add(
            "With one-second timestamps, the leaky bucket delays more calls than it would live.");
      }
    }
    return result;
  }
}
