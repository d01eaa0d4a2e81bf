package dev.ratelimit.simulate;

import dev.ratelimit.log.Printable;
import dev.ratelimit.rule.Words;
import dev.ratelimit.simulate.RuleReport.LimitReport;
import dev.ratelimit.simulate.RuleReport.Touched;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A report for the terminal. */
final class ReportText {
  private static final int MOST_NAMED = 5;

  private final Report report;
  private final List<String> lines = new ArrayList<>();

  ReportText(Report report) {
    this.report = report;
  }

  List<String> lines() {
    lines.add(Words.count(report.requests, "request") + " " + report.traffic);
    if (report.skipped + report.late > 0) {
      lines.add(
          "Lines left out: "
              + count(report.skipped)
              + " unreadable, "
              + count(report.late)
              + " too far out of order");
      report.leftOut.forEach(line -> lines.add("  " + line));
    }
    lines.addAll(report.notes);
    for (RuleReport rule : report.rules) {
      lines.add("");
      lines.add(rule.description);
      if (rule.notExercised != null) {
        lines.add("  Not exercised: " + rule.notExercised);
      } else {
        addFigures(rule);
        addComparison(rule.compared);
        rule.notes.forEach(note -> lines.add("  " + note));
      }
    }
    lines.replaceAll(Printable::of);
    return lines;
  }

  private void addFigures(RuleReport rule) {
    String others =
        rule.refusedByOthers == 0
            ? ""
            : "; other rules refused " + count(rule.refusedByOthers) + " more";
    add(
        "calls",
        count(rule.admitted)
            + " admitted, "
            + count(rule.delayed)
            + " of them delayed; "
            + count(rule.rejected)
            + " refused"
            + others);
    if (!rule.waitSeconds.isEmpty()) {
      StringJoiner waits = new StringJoiner(", ");
      rule.waitSeconds.forEach((name, seconds) -> waits.add(name + " " + duration(seconds)));
      add("waits", waits.toString());
    }
    add("clients touched", count(rule.clientsTouched) + " of " + count(rule.clients));
    for (Touched client :
        rule.mostTouched.subList(0, Math.min(MOST_NAMED, rule.mostTouched.size()))) {
      String delayed = client.delayed == 0 ? "" : " and " + count(client.delayed) + " delayed";
      add(
          "",
          client.client
              + ": "
              + count(client.rejected)
              + " refused"
              + delayed
              + " of "
              + count(client.calls));
    }
    for (LimitReport limit : rule.limits) {
      add("worst span", count(limit.worstSpan) + " admitted within " + limit.period);
      StringJoiner smallest = new StringJoiner(", ", "", " (" + limit.smallestLimitAlgorithm + ")");
      limit.smallestLimit.forEach((share, rate) -> smallest.add(rate + " spares " + share));
      if (!limit.smallestLimit.isEmpty()) {
        add("smallest limit", smallest.toString());
      }
    }
  }

  private void addComparison(List<RuleReport> compared) {
    if (!compared.isEmpty()) {
      addRow(
          "algorithm", "admitted", "delayed", "refused", "touched", "worst span", "longest wait");
    }
    for (RuleReport each : compared) {
      addRow(
          String.valueOf(each.algorithm),
          count(each.admitted),
          count(each.delayed),
          count(each.rejected),
          count(each.clientsTouched),
          count(each.limits.get(0).worstSpan),
          duration(each.waitSeconds.getOrDefault("max", 0.0)));
    }
  }

  private void addRow(Object... cells) {
    lines.add(String.format(Locale.ROOT, "  %-15s %10s %10s %10s %10s %11s %13s", cells));
  }

  private void add(String label, String text) {
    lines.add(String.format(Locale.ROOT, "  %-16s %s", label, text));
  }

  private static String count(@Nullable Long number) {
    return Words.count(Objects.requireNonNull(number));
  }

  private static String duration(double seconds) {
    return Words.duration(Math.round(seconds * 1e9));
  }
}
