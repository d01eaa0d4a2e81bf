package dev.ratelimit.simulate;

import static java.util.stream.Collectors.toList;

import dev.ratelimit.kind.Kinds;
import dev.ratelimit.rule.Algorithm;
import dev.ratelimit.rule.InvalidRulesException;
import dev.ratelimit.rule.Kind;
import dev.ratelimit.rule.Rule;
import dev.ratelimit.rule.RulesFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A file's rules as they are written and, to compare, under each of the five algorithms. */
public final class Variants {
  /** Allows for a client's key, its counts and a few short meters, and for the rest of the heap. */
  private static final long HEAP_PER_CLIENT = 2_000;

  final List<String> notes = new ArrayList<>();
  private final Path file;
  private final List<List<Rule>> variants = new ArrayList<>();

  /** Reads the file. */
  public Variants(Path file, boolean compare) throws InvalidRulesException {
    this.file = file;
    List<Kind> kinds = Kinds.all(notes::add);
    variants.add(RulesFile.read(file, kinds).rules());
    if (compare) {
      for (Algorithm algorithm : Algorithm.values()) {
        variants.add(RulesFile.readAs(algorithm, file, kinds).rules());
      }
    }
  }

  List<Rule> written() {
    return variants.get(0);
  }

  /** Has every rule on at all times, for traffic that has no time of day. */
  void liftHours() {
    variants.forEach(rules -> rules.forEach(rule -> rule.policies().during = null));
  }

  Report newReport() {
    Report report = new Report();
    report.file = file.toString();
    return report;
  }

  /** Returns a trial of the rules at these indexes for each variant, the written one first. */
  List<Trial> start(List<Integer> chosen, long origin, long chartStep) {
    long ledgers = Math.max(1, chosen.size()) * (long) variants.size();
    int mostClients =
        (int)
            Math.max(
                100,
                Math.min(1 << 28, Runtime.getRuntime().maxMemory() / HEAP_PER_CLIENT / ledgers));
    List<Trial> trials = new ArrayList<>();
    for (List<Rule> rules : variants) {
      trials.add(
          new Trial(
              chosen.stream().map(rules::get).collect(toList()),
              origin,
              chartStep,
              mostClients,
              notes::add));
    }
    return trials;
  }

  /** Reports on one of the trials' rules, whose charts start at {@code from} seconds. */
  static RuleReport report(Rule written, List<Trial> trials, int rule, double from) {
    List<Ledger> ledgers = trials.stream().map(trial -> trial.finish(rule)).collect(toList());
    if (ledgers.get(0).isEmpty()) {
      return notExercised(written, "no request in the log meets it");
    }
    long end = ledgers.stream().mapToLong(ledger -> ledger.timeline.last()).max().orElse(0);
    List<RuleReport> reports = new ArrayList<>();
    ledgers.forEach(ledger -> reports.add(ledger.report(from, end)));
    RuleReport report = reports.get(0);
    if (written.limits().stream().anyMatch(limit -> limit.rate().permits() > 0)) {
      report.compared.addAll(reports.subList(1, reports.size()));
    } else if (reports.size() > 1) {
      report.notes.add(
          "No algorithms are compared, as this rule has no limit above 0 for them to keep.");
    }
    if (written.dryRun()
        && written.concurrency() != Rule.UNLIMITED
        && !report.waitSeconds.isEmpty()) {
      report.notes.add(
          "A dry run cannot tell how long calls would wait for concurrency, so those waits count as 0s.");
    }
    if (written.policies().shared) {
      report.notes.add("Redis is not asked: all calls count as if one JVM had served them.");
    }
    return report;
  }

  static RuleReport notExercised(Rule rule, String why) {
    RuleReport report = new RuleReport(rule);
    report.notExercised = why;
    return report;
  }
}
