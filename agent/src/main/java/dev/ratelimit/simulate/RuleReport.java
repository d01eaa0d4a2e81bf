package dev.ratelimit.simulate;

import dev.ratelimit.rule.Rule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one rule did under one algorithm. The counts are null if it was not exercised. */
final class RuleReport {
  final String name;
  final String description;
  final boolean dryRun;
  final @Nullable String algorithm;
  @Nullable String notExercised;
  final List<String> notes = new ArrayList<>();

  /** The delayed calls included. */
  @Nullable Long admitted;

  @Nullable Long delayed;
  @Nullable Long rejected;
  long refusedByOthers;

  /** Of the delayed calls: p50, p90, p99 and max. */
  Map<String, Double> waitSeconds = Collections.emptyMap();

  long clients;
  long clientsTouched;
  final List<Touched> mostTouched = new ArrayList<>();
  final List<LimitReport> limits = new ArrayList<>();
  @Nullable Chart chart;
  final List<RuleReport> compared = new ArrayList<>();

  RuleReport(Rule rule) {
    name = rule.name();
    description = rule.describe();
    dryRun = rule.dryRun();
    algorithm = rule.limits().isEmpty() ? null : rule.limits().get(0).algorithm();
  }

  void omitSmallestLimits() {
    limits.forEach(limit -> limit.smallestLimit.clear());
    compared.forEach(RuleReport::omitSmallestLimits);
  }

  /** A client that was delayed or refused. */
  static final class Touched {
    String client = "";
    long calls;
    long delayed;
    long rejected;
  }

  /** One of the rule's limits, held against the traffic. */
  static final class LimitReport {
    String limit = "";
    String period = "";

    /** The most permits that one key was given in any span of the period. */
    long worstSpan;

    /** By the share of the clients that it leaves untouched. */
    final Map<String, String> smallestLimit = new LinkedHashMap<>();

    String smallestLimitAlgorithm = "";
  }

  /** Calls in steps of time. The admitted and the delayed count apart, and where they went. */
  static final class Chart {
    /** Seconds since 1970, or 0 for made-up traffic. */
    double from;

    double stepSeconds;
    @Nullable Double limitPerSecond;
    final Map<String, long[]> calls = new LinkedHashMap<>();
  }
}
